autocmd BufRead,BufNewFile *.cplus setfiletype cplus
