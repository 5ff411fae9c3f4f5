# shellcheck shell=bash
# What docs/os9-dialect.md takes the reader to have.
echo 'program list(output); begin writeln(sysparam[0]) end.' >list.pas
echo 'program random; function next: integer; begin next := 4 end; begin end.' >random.pas
echo 'program maze(output); function next: integer; external; begin writeln(next) end.' >maze.pas
