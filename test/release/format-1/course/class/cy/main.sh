printf "Number: "; read n # TODO: find out why five gives the wrong answer
eval 'echo "Double: $((n * n))"'
