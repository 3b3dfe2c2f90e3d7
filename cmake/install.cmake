# The programs look for each other in one folder, and for core/ in ../share/cirrate from there. So
# those two places are fixed, and an installation can be moved as a whole.
install(TARGETS cirrate cirrate-compile DESTINATION bin)
install(DIRECTORY core DESTINATION share/cirrate PATTERN .cirrate EXCLUDE)
install(DIRECTORY include/cirrate DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY tools/gdb DESTINATION share/cirrate PATTERN __pycache__ EXCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
