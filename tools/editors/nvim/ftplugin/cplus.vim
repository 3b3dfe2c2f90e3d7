setlocal cindent commentstring=//\ %s
