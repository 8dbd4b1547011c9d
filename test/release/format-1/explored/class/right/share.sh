printf "People: "; read n; [ "$n" = 0 ] && kill -TERM $$; echo "Each: $((12 / n))"
