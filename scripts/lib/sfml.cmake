# Makes SFML's C++ build quicker. The sfml crate's build script lets us add only a toolchain file.
#
# Most of the time goes into parsing the same headers for a hundred small files, so each of SFML's
# libraries is compiled as one file. It needs no optimising: a frame is one draw call.

set(CMAKE_CXX_FLAGS_RELEASE "-O0 -DNDEBUG" CACHE STRING "")

function(compile_sfml_as_few_files)
    foreach(library sfml-system sfml-window sfml-graphics sfml-audio)
        if(TARGET ${library})
            # CMake does not merge files that have flags of their own. SFML's only set warnings and
            # turn off strict aliasing, which -O0 does not use.
            get_target_property(sources ${library} SOURCES)
            # These stay apart, because their private names clash with those of other files.
            list(FILTER sources EXCLUDE REGEX "SoundFileWriter(Ogg|Wav)|WindowImplX11")
            set_property(SOURCE ${sources} TARGET_DIRECTORY ${library} PROPERTY COMPILE_FLAGS)
            set_target_properties(${library} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
        endif()
    endforeach()
    if(TARGET sfml-window)
        # This header declares a `None`, so it has to come before X11's macro of that name.
        target_compile_options(sfml-window PRIVATE "SHELL:-include SFML/Window/WindowStyle.hpp")
    endif()
endfunction()

if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.19)
    cmake_language(DEFER CALL compile_sfml_as_few_files)
endif()
