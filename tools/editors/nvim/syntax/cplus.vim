" Colours for C+, Cirrate's gameplay language.
if exists("b:current_syntax")
    finish
endif

syntax keyword cplusStatement if else for while do switch case default break continue return
syntax keyword cplusStatement start yield wait
syntax keyword cplusModifier thread event property const class static
syntax keyword cplusType void int float vector string entity
syntax keyword cplusConstant true false none self
syntax match cplusInclude /^\s*\(#\s*\)\=include\>\|^\s*#\s*pragma\>/
syntax match cplusEvent /\<\w\+::\w\+/
syntax match cplusNumber /\<0[xX]\x\+\|\(\<\d\+\.\=\d*\|\.\d\+\)\([eE][-+]\=\d\+\)\=f\=/
syntax match cplusString /'\(\\.\|[^'\\]\)\+'/
syntax region cplusString start=/"/ skip=/\\./ end=/"\|$/
syntax match cplusComment "//.*"
syntax region cplusComment start="/\*" end="\*/"

highlight default link cplusStatement Statement
highlight default link cplusModifier StorageClass
highlight default link cplusType Type
highlight default link cplusConstant Constant
highlight default link cplusInclude Include
highlight default link cplusEvent Function
highlight default link cplusNumber Number
highlight default link cplusString String
highlight default link cplusComment Comment

let b:current_syntax = "cplus"
