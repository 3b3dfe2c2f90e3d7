// cirrate/keys.h: the keys of a keyboard, and the controls of a mouse and a game controller.
//
// A key is a place on the keyboard, named for what a US layout prints there. So CIR_KEY_W, "w" in
// scripts, is above CIR_KEY_S whatever layout the player uses.
#pragma once

#include "cirrate/api.h"

// (name in C, name in scripts and text files, usage number on USB's keyboard page)
#define CIR_KEYS(KEY)                                                                              \
    KEY(NONE, "none", 0)                                                                           \
    KEY(A, "a", 4)                                                                                 \
    KEY(B, "b", 5)                                                                                 \
    KEY(C, "c", 6)                                                                                 \
    KEY(D, "d", 7)                                                                                 \
    KEY(E, "e", 8)                                                                                 \
    KEY(F, "f", 9)                                                                                 \
    KEY(G, "g", 10)                                                                                \
    KEY(H, "h", 11)                                                                                \
    KEY(I, "i", 12)                                                                                \
    KEY(J, "j", 13)                                                                                \
    KEY(K, "k", 14)                                                                                \
    KEY(L, "l", 15)                                                                                \
    KEY(M, "m", 16)                                                                                \
    KEY(N, "n", 17)                                                                                \
    KEY(O, "o", 18)                                                                                \
    KEY(P, "p", 19)                                                                                \
    KEY(Q, "q", 20)                                                                                \
    KEY(R, "r", 21)                                                                                \
    KEY(S, "s", 22)                                                                                \
    KEY(T, "t", 23)                                                                                \
    KEY(U, "u", 24)                                                                                \
    KEY(V, "v", 25)                                                                                \
    KEY(W, "w", 26)                                                                                \
    KEY(X, "x", 27)                                                                                \
    KEY(Y, "y", 28)                                                                                \
    KEY(Z, "z", 29)                                                                                \
    KEY(0, "0", 39)                                                                                \
    KEY(1, "1", 30)                                                                                \
    KEY(2, "2", 31)                                                                                \
    KEY(3, "3", 32)                                                                                \
    KEY(4, "4", 33)                                                                                \
    KEY(5, "5", 34)                                                                                \
    KEY(6, "6", 35)                                                                                \
    KEY(7, "7", 36)                                                                                \
    KEY(8, "8", 37)                                                                                \
    KEY(9, "9", 38)                                                                                \
    KEY(ENTER, "enter", 40)                                                                        \
    KEY(ESCAPE, "escape", 41)                                                                      \
    KEY(BACKSPACE, "backspace", 42)                                                                \
    KEY(TAB, "tab", 43)                                                                            \
    KEY(SPACE, "space", 44)                                                                        \
    KEY(MINUS, "minus", 45)                                                                        \
    KEY(EQUALS, "equals", 46)                                                                      \
    KEY(LEFT_BRACKET, "left_bracket", 47)                                                          \
    KEY(RIGHT_BRACKET, "right_bracket", 48)                                                        \
    KEY(BACKSLASH, "backslash", 49)                                                                \
    KEY(SEMICOLON, "semicolon", 51)                                                                \
    KEY(APOSTROPHE, "apostrophe", 52)                                                              \
    KEY(GRAVE, "grave", 53)                                                                        \
    KEY(COMMA, "comma", 54)                                                                        \
    KEY(PERIOD, "period", 55)                                                                      \
    KEY(SLASH, "slash", 56)                                                                        \
    KEY(CAPS_LOCK, "caps_lock", 57)                                                                \
    KEY(F1, "f1", 58)                                                                              \
    KEY(F2, "f2", 59)                                                                              \
    KEY(F3, "f3", 60)                                                                              \
    KEY(F4, "f4", 61)                                                                              \
    KEY(F5, "f5", 62)                                                                              \
    KEY(F6, "f6", 63)                                                                              \
    KEY(F7, "f7", 64)                                                                              \
    KEY(F8, "f8", 65)                                                                              \
    KEY(F9, "f9", 66)                                                                              \
    KEY(F10, "f10", 67)                                                                            \
    KEY(F11, "f11", 68)                                                                            \
    KEY(F12, "f12", 69)                                                                            \
    KEY(PRINT_SCREEN, "print_screen", 70)                                                          \
    KEY(SCROLL_LOCK, "scroll_lock", 71)                                                            \
    KEY(PAUSE, "pause", 72)                                                                        \
    KEY(INSERT, "insert", 73)                                                                      \
    KEY(HOME, "home", 74)                                                                          \
    KEY(PAGE_UP, "page_up", 75)                                                                    \
    KEY(DELETE, "delete", 76)                                                                      \
    KEY(END, "end", 77)                                                                            \
    KEY(PAGE_DOWN, "page_down", 78)                                                                \
    KEY(RIGHT, "right", 79)                                                                        \
    KEY(LEFT, "left", 80)                                                                          \
    KEY(DOWN, "down", 81)                                                                          \
    KEY(UP, "up", 82)                                                                              \
    KEY(NUM_LOCK, "num_lock", 83)                                                                  \
    KEY(KEYPAD_DIVIDE, "keypad_divide", 84)                                                        \
    KEY(KEYPAD_MULTIPLY, "keypad_multiply", 85)                                                    \
    KEY(KEYPAD_MINUS, "keypad_minus", 86)                                                          \
    KEY(KEYPAD_PLUS, "keypad_plus", 87)                                                            \
    KEY(KEYPAD_ENTER, "keypad_enter", 88)                                                          \
    KEY(KEYPAD_0, "keypad_0", 98)                                                                  \
    KEY(KEYPAD_1, "keypad_1", 89)                                                                  \
    KEY(KEYPAD_2, "keypad_2", 90)                                                                  \
    KEY(KEYPAD_3, "keypad_3", 91)                                                                  \
    KEY(KEYPAD_4, "keypad_4", 92)                                                                  \
    KEY(KEYPAD_5, "keypad_5", 93)                                                                  \
    KEY(KEYPAD_6, "keypad_6", 94)                                                                  \
    KEY(KEYPAD_7, "keypad_7", 95)                                                                  \
    KEY(KEYPAD_8, "keypad_8", 96)                                                                  \
    KEY(KEYPAD_9, "keypad_9", 97)                                                                  \
    KEY(KEYPAD_PERIOD, "keypad_period", 99)                                                        \
    KEY(ISO_BACKSLASH, "iso_backslash", 100)                                                       \
    KEY(MENU, "menu", 101)                                                                         \
    KEY(LEFT_CONTROL, "left_control", 224)                                                         \
    KEY(LEFT_SHIFT, "left_shift", 225)                                                             \
    KEY(LEFT_ALT, "left_alt", 226)                                                                 \
    KEY(LEFT_SUPER, "left_super", 227)                                                             \
    KEY(RIGHT_CONTROL, "right_control", 228)                                                       \
    KEY(RIGHT_SHIFT, "right_shift", 229)                                                           \
    KEY(RIGHT_ALT, "right_alt", 230)                                                               \
    KEY(RIGHT_SUPER, "right_super", 231)

// (name in C, name in scripts and text files)
#define CIR_MOUSE_BUTTONS(BUTTON)                                                                  \
    BUTTON(LEFT, "left")                                                                           \
    BUTTON(MIDDLE, "middle")                                                                       \
    BUTTON(RIGHT, "right")                                                                         \
    BUTTON(BACK, "back")                                                                           \
    BUTTON(FORWARD, "forward")

// (name in C, name in text files). Each is a place on an Xbox controller, and goes from 0 to 1.
#define CIR_PAD_CONTROLS(CONTROL)                                                                  \
    CONTROL(A, "pad_a")                                                                            \
    CONTROL(B, "pad_b")                                                                            \
    CONTROL(X, "pad_x")                                                                            \
    CONTROL(Y, "pad_y")                                                                            \
    CONTROL(BACK, "pad_back")                                                                      \
    CONTROL(GUIDE, "pad_guide")                                                                    \
    CONTROL(START, "pad_start")                                                                    \
    CONTROL(LEFT_STICK, "pad_left_stick")                                                          \
    CONTROL(RIGHT_STICK, "pad_right_stick")                                                        \
    CONTROL(LEFT_SHOULDER, "pad_left_shoulder")                                                    \
    CONTROL(RIGHT_SHOULDER, "pad_right_shoulder")                                                  \
    CONTROL(UP, "pad_up")                                                                          \
    CONTROL(DOWN, "pad_down")                                                                      \
    CONTROL(LEFT, "pad_left")                                                                      \
    CONTROL(RIGHT, "pad_right")                                                                    \
    CONTROL(LEFT_TRIGGER, "pad_left_trigger")                                                      \
    CONTROL(RIGHT_TRIGGER, "pad_right_trigger")                                                    \
    CONTROL(LEFT_STICK_LEFT, "pad_left_stick_left")                                                \
    CONTROL(LEFT_STICK_RIGHT, "pad_left_stick_right")                                              \
    CONTROL(LEFT_STICK_UP, "pad_left_stick_up")                                                    \
    CONTROL(LEFT_STICK_DOWN, "pad_left_stick_down")                                                \
    CONTROL(RIGHT_STICK_LEFT, "pad_right_stick_left")                                              \
    CONTROL(RIGHT_STICK_RIGHT, "pad_right_stick_right")                                            \
    CONTROL(RIGHT_STICK_UP, "pad_right_stick_up")                                                  \
    CONTROL(RIGHT_STICK_DOWN, "pad_right_stick_down")

#define CIR_PAD_CONTROL_ENUMERATOR(id, name) CIR_PAD_##id,
#define CIR_KEY_ENUMERATOR(id, name, usage) CIR_KEY_##id,
#define CIR_MOUSE_BUTTON_ENUMERATOR(id, name) CIR_MOUSE_##id,

typedef enum CirKey {
    CIR_KEYS(CIR_KEY_ENUMERATOR) CIR_KEY_COUNT
} CirKey;

typedef enum CirMouseButton {
    CIR_MOUSE_BUTTONS(CIR_MOUSE_BUTTON_ENUMERATOR) CIR_MOUSE_BUTTON_COUNT
} CirMouseButton;

typedef enum CirPadControl {
    CIR_PAD_CONTROLS(CIR_PAD_CONTROL_ENUMERATOR) CIR_PAD_CONTROL_COUNT
} CirPadControl;

extern const CirType cir_type_key;
extern const CirType cir_type_mouse_button;

#define CIR_API_TYPE_KEY (CirKey, cir_type_key, scalar.natural, PLAIN)
#define CIR_API_TYPE_MOUSE_BUTTON (CirMouseButton, cir_type_mouse_button, scalar.natural, PLAIN)
