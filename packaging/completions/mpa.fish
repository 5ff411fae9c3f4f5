# Completion of mpa for fish. mpa itself lists the candidates.

function __mpa_answer
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l program (string replace -r '^~/' $HOME/ -- $words[1])
    $program --complete $words[2..] "$typed" 2>/dev/null
end

complete -c mpa -f -a '(__mpa_answer)[2..]'
complete -c mpa -F -n 'contains -- (__mpa_answer)[1] files'
complete -c mpa -f -n 'contains -- (__mpa_answer)[1] folders' -a '(__fish_complete_directories)'
