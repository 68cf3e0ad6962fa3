#include "sample/wg-sample-classes.h"

#include "sample/wg-class-builder.h"
#include "sample/wg-pond.h"

#define EDITABLE WG_UE_VARIABLE_EDITABLE
#define PARAMETER WG_UE_VARIABLE_PARAMETER

void
wg_sample_core_add (WgPackageBuilder *builder)
{
  wg_package_builder_begin_class (
      builder, &(WgClassPlan){ "Object", 0,
                               "// The root of the sample game's classes.\r\n"
                               "class Object abstract;\r\n\r\n"
                               "struct Vector { var float X, Y, Z; };\r\n",
                               WG_MEMBERS ({ "Struct", "Vector",
                                             .members = WG_MEMBERS ({ "FloatProperty", "X" },
                                                                    { "FloatProperty", "Y" },
                                                                    { "FloatProperty", "Z" }) }),
                               WG_UE_CLASS_ABSTRACT });
  wg_package_builder_end_properties (builder);
}

static int
import_class (WgPackageBuilder *builder, const char *path)
{
  return wg_package_builder_import (builder, "Class", path);
}

#define DRAW_TYPES "DT_None DT_Sprite DT_Mesh DT_Brush"
#define STYLES "STY_None STY_Normal STY_Masked STY_Translucent STY_Modulated"

static void
add_actor (WgPackageBuilder *builder)
{
  static const char text[] = "// Anything that can stand in one of the sample game's levels.\r\n"
                             "class Actor extends Object abstract;\r\n\r\n"
                             "enum EDrawType { DT_None, DT_Sprite, DT_Mesh, DT_Brush };\r\n"
                             "enum ERenderStyle { STY_None, STY_Normal, STY_Masked, "
                             "STY_Translucent, STY_Modulated };\r\n\r\n"
                             "var(Movement) vector Location;\r\n"
                             "var(Display) EDrawType DrawType;\r\n"
                             "var(Display) ERenderStyle Style;\r\n"
                             "var(Display) Texture Texture;\r\n"
                             "var(Display) Mesh Mesh;\r\n"
                             "var(Display) float DrawScale, ScaleGlow;\r\n"
                             "var(Display) name AnimSequence;\r\n"
                             "var(Advanced) bool bHidden;\r\n";
  int actor = wg_package_builder_declare_instance (builder, 0, 0, "Actor");

  wg_package_builder_begin_class (
      builder,
      &(WgClassPlan){
          "Actor", import_class (builder, "Core.Object"), text,
          WG_MEMBERS ({ "Enum", "EDrawType", .text = DRAW_TYPES },
                      { "Enum", "ERenderStyle", .text = STYLES },
                      { "StructProperty", "Location",
                        wg_package_builder_import (builder, "Struct", "Core.Object.Vector"),
                        EDITABLE, .text = "Movement" },
                      { "ByteProperty", "DrawType",
                        wg_package_builder_declare_in (builder, "Enum", actor, "EDrawType"),
                        EDITABLE, .text = "Display" },
                      { "ByteProperty", "Style",
                        wg_package_builder_declare_in (builder, "Enum", actor, "ERenderStyle"),
                        EDITABLE, .text = "Display" },
                      { "ObjectProperty", "Texture", import_class (builder, "Engine.Texture"),
                        EDITABLE, .text = "Display" },
                      { "ObjectProperty", "Mesh", import_class (builder, "Engine.Mesh"), EDITABLE,
                        .text = "Display" },
                      { "FloatProperty", "DrawScale", 0, EDITABLE, .text = "Display" },
                      { "FloatProperty", "ScaleGlow", 0, EDITABLE, .text = "Display" },
                      { "NameProperty", "AnimSequence", 0, EDITABLE, .text = "Display" },
                      { "BoolProperty", "bHidden", 0, EDITABLE, .text = "Advanced" }),
          WG_UE_CLASS_ABSTRACT });
  wg_package_builder_add_byte (builder, "DrawType", 1);
  wg_package_builder_add_byte (builder, "Style", 1);
  wg_package_builder_add_float (builder, "DrawScale", 1);
  wg_package_builder_add_float (builder, "ScaleGlow", 1);
  wg_package_builder_end_properties (builder);
}

static void
add_own_defaults (WgPackageBuilder *builder, const char *class_name)
{
  if (g_str_equal (class_name, "Light"))
    wg_package_builder_add_byte (builder, "LightType", 1);
  else if (g_str_equal (class_name, "Mover"))
    wg_package_builder_add_byte (builder, "NumKeys", 2);
}

void
wg_sample_engine_add (WgPackageBuilder *builder)
{
  /* A draw type of 0 and a visibility of -1 are inherited. */
  static const struct
  {
    const char *name, *parent;
    int is_hidden, draw_type;
  } classes[] = {
    { "Decoration", "Actor", -1, 2 }, { "Light", "Actor", TRUE },
    { "PlayerStart", "Actor", TRUE }, { "ZoneInfo", "Actor", TRUE },
    { "LevelInfo", "ZoneInfo", -1 },  { "SkyZoneInfo", "ZoneInfo", -1 },
    { "Brush", "Actor", TRUE, 3 },    { "Mover", "Brush", FALSE },
  };

  add_actor (builder);
  for (gsize i = 0; i < G_N_ELEMENTS (classes); i++)
    {
      g_autofree char *text =
          g_strdup_printf ("class %s extends %s;\r\n", classes[i].name, classes[i].parent);

      wg_package_builder_begin_class (
          builder,
          &(WgClassPlan){ classes[i].name,
                          wg_package_builder_declare_instance (builder, 0, 0, classes[i].parent),
                          text });
      if (classes[i].is_hidden >= 0)
        wg_package_builder_add_bool (builder, "bHidden", classes[i].is_hidden);
      if (classes[i].draw_type != 0)
        wg_package_builder_add_byte (builder, "DrawType", classes[i].draw_type);
      add_own_defaults (builder, classes[i].name);
      wg_package_builder_end_properties (builder);
    }
}

static const char carp_text[] =
    "//-----------------------------------------------------------------\r\n"
    "// A carp for the sample game's pool. It darts off when touched.\r\n"
    "//-----------------------------------------------------------------\r\n"
    "class Carp extends Decoration;\r\n\r\n"
    "#exec MESH IMPORT MESH=CarpMesh ANIVFILE=Models\\Carp_a.3d\r\n\r\n"
    "const MostSpeed = 240;\r\n\r\n"
    "enum ETemper { TEMPER_Lazy, TEMPER_Curious, TEMPER_Shy };\r\n\r\n"
    "var(Carp) ETemper Temper;\r\n"
    "var(Carp) float Speed;\r\n"
    "var(Carp) Sound LeapSound;\r\n\r\n"
    "function bool Startle(Actor Other, optional float Hurry)\r\n"
    "{\r\n"
    "\tif (Temper == TEMPER_Lazy || Other == None)\r\n"
    "\t\treturn false;\r\n\r\n"
    "\tSpeed = FMin(Speed * (2.0 + Hurry), MostSpeed);\r\n"
    "\tLoopAnim('Dart');\r\n"
    "\tPlaySound(Sound'Drip');\r\n"
    "\tLog(\"A carp darts off.\");\r\n"
    "\treturn true;\r\n"
    "}\r\n";

void
wg_sample_pond_add (WgPackageBuilder *builder)
{
  int mesh = wg_pond_add_carp (builder, "CarpMesh"), sound = wg_pond_add_drip (builder, "Drip");
  int carp = wg_package_builder_declare_instance (builder, 0, 0, "Carp");
  g_autoptr (GByteArray) swim = g_byte_array_new ();

  wg_pond_add_font (builder, "Signpost");
  wg_package_builder_begin_class (
      builder,
      &(WgClassPlan){
          "Carp", import_class (builder, "Engine.Decoration"), carp_text,
          WG_MEMBERS (
              { "Const", "MostSpeed", .text = " 240" },
              { "Enum", "ETemper", .text = "TEMPER_Lazy TEMPER_Curious TEMPER_Shy" },
              { "ByteProperty", "Temper",
                wg_package_builder_declare_in (builder, "Enum", carp, "ETemper"), EDITABLE,
                .text = "Carp" },
              { "FloatProperty", "Speed", 0, EDITABLE, .text = "Carp" },
              { "ObjectProperty", "LeapSound", import_class (builder, "Engine.Sound"), EDITABLE,
                .text = "Carp" },
              { "Function", "Startle",
                .members = WG_MEMBERS (
                    { "ObjectProperty", "Other", import_class (builder, "Engine.Actor"),
                      PARAMETER },
                    { "FloatProperty", "Hurry", 0, PARAMETER | WG_UE_VARIABLE_OPTIONAL },
                    { "BoolProperty", "ReturnValue", 0, PARAMETER | WG_UE_VARIABLE_RETURNED }),
                16 }) });
  wg_package_builder_add_byte (builder, "Temper", 2);
  wg_package_builder_add_float (builder, "Speed", 40);
  wg_package_builder_add_object (builder, "LeapSound", sound);
  wg_package_builder_add_object (builder, "Mesh", mesh);
  wg_bytes_put_index (swim, wg_package_builder_name (builder, "Swim"));
  wg_package_builder_add_tag (builder, "AnimSequence", 0, WG_UE_TYPE_NAME, NULL, swim->data,
                              swim->len);
  wg_package_builder_end_properties (builder);
}
