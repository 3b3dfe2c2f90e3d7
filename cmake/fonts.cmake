# The built-in fonts are DejaVu's, from the system. They are copied into core/fonts, which git
# ignores, and are installed from there with the rest of core/.
function(cirrate_copy_font name file)
    find_file(CIRRATE_FONT_${name} ${file} REQUIRED NO_DEFAULT_PATH
              PATHS /usr/share/fonts /usr/local/share/fonts
              PATH_SUFFIXES truetype/dejavu dejavu TTF dejavu-sans-fonts dejavu-sans-mono-fonts)
    configure_file(${CIRRATE_FONT_${name}} ${PROJECT_SOURCE_DIR}/core/fonts/${name}.ttf COPYONLY)
endfunction()

cirrate_copy_font(sans DejaVuSans.ttf)
cirrate_copy_font(mono DejaVuSansMono.ttf)

# Their licence asks that its notice go with each copy.
set(CIRRATE_FONT_LICENSE /usr/share/doc/fonts-dejavu-core/copyright)
if(EXISTS ${CIRRATE_FONT_LICENSE})
    configure_file(${CIRRATE_FONT_LICENSE} ${PROJECT_SOURCE_DIR}/core/fonts/LICENSE COPYONLY)
endif()
