# The built-in fonts come from the system. They are copied into core/fonts, which git ignores, and
# are installed from there with the rest of core/.
set(CIRRATE_FONT_FOLDERS truetype/dejavu dejavu TTF dejavu-sans-fonts dejavu-sans-mono-fonts
    truetype/noto noto google-noto truetype/motoya-l-cedar motoya-lcedar-fonts)

# Each one's licence asks that its notice, which Debian keeps with `package`, go with each copy.
function(cirrate_copy_font name file package)
    find_file(CIRRATE_FONT_${name} ${file} REQUIRED NO_DEFAULT_PATH
              PATHS /usr/share/fonts /usr/local/share/fonts PATH_SUFFIXES ${CIRRATE_FONT_FOLDERS})
    configure_file(${CIRRATE_FONT_${name}} ${PROJECT_SOURCE_DIR}/core/fonts/${name}.ttf COPYONLY)

    set(notice /usr/share/doc/${package}/copyright)
    if(EXISTS ${notice})
        configure_file(${notice} ${PROJECT_SOURCE_DIR}/core/fonts/LICENSE-${name} COPYONLY)
    endif()
endfunction()

cirrate_copy_font(sans DejaVuSans.ttf fonts-dejavu-core)
cirrate_copy_font(mono DejaVuSansMono.ttf fonts-dejavu-core)
cirrate_copy_font(arabic NotoSansArabicUI-Regular.ttf fonts-noto-ui-core)
cirrate_copy_font(japanese MTLc3m.ttf fonts-motoya-l-cedar)
