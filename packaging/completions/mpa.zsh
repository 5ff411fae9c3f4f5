#compdef mpa
# Completion of mpa for zsh. mpa itself lists the candidates.

local -a lines candidates
local found=1
lines=(${(f)"$(${(Q)~words[1]} --complete "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
candidates=(${lines[2,-1]/$'\t'/:})
_describe 'argument' candidates && found=0
compset -P 1 '--*='
case $lines[1] in
files) _files && found=0 ;;
folders) _files -/ && found=0 ;;
esac
return found
