/* Small packages of classes, meshes, fonts and sounds, for the tests and for the mutation test. */
#pragma once

#include "support/test-files.h"

#define TEST_BASE_SCRIPT                                                                           \
  "class Base extends Root;\r\n// caf\xE9 Texture'Hide'\r\n"                                       \
  "function int Poke(out int Times)\r\n{\r\n\tSkin = Texture'Hide';\r\n}\r\n"

/* Holds the classes Root and Base, which has members of every kind, code and the script above; the
 * texture Hide; and Base0, an actor that overrides Mood. With `has_odd_code`, the code of Base has
 * an opcode that does not exist. */
GBytes *test_build_classes (guint version, gboolean has_odd_code);
/* Holds Derived, a class without text whose parent is Classes.Base, and its actor Derived0. */
GBytes *test_build_subclass (void);
/* Holds Kite, a `class_name` of 6 vertices in 3 frames. It has a weapon triangle, a plain face with
 * the texture Cloth and a masked one with Lace, and the sequences Flap and Beyond. */
GBytes *test_build_mesh (guint version, const char *class_name, gboolean has_wide_vertices);
/* Holds Arm, a skeletal mesh of two bones, and its animation, whose sequence Bend turns both. */
GBytes *test_build_skeleton (guint version);
/* Holds the font Tiny, whose page is test_pattern (16, 16). It has A (2, 1, 3 × 4), B and a space;
 * from version 69 they are remapped, and Я is too. */
GBytes *test_build_font (guint version);
/* Holds the sounds Beep (16 bits, stereo), Old.Beep (8 bits) and Gone (no data), and the music Tune
 * (an IT module that is labelled s3m), Song (MPEG) and Cheat (a program). */
GBytes *test_build_sounds (guint version);

#define TEST_STAGE_SKY WG_RGB (20, 90, 220)

/* A map that holds its own classes. Round the origin stand Door along X, the sprite Flag along Y,
 * the mesh Sail against Y, and a window on the sky against X. The class of Stranger is missing, and
 * so is the mesh of Bare. */
GBytes *test_build_stage (guint version);
