#include "unreal/package/wg-ue-header.h"

#include "base/wg-limits.h"

#include <glib/gi18n.h>

#define MAGIC 0x9E2A83C1u

gboolean
wg_ue_package_recognise (const WgFileHead *head)
{
  guint32 magic = wg_file_head_get_u32 (head, 0);

  return magic == MAGIC || magic == GUINT32_SWAP_LE_BE (MAGIC);
}

gboolean
wg_ue_version_is_m212 (guint version, guint licensee)
{
  return licensee == 0 && (version == 83 || version == 93 || version == 107);
}

/* Later engines keep the magic, and their tables may even parse, so the version alone decides. */
static const char *
name_other_engine (guint version, guint licensee)
{
  if (licensee == 0xFFFF && version >= 0xF000)
    return _ ("Unreal Engine 4 or 5");
  if ((version >= 60 && version <= 79) || wg_ue_version_is_m212 (version, licensee))
    return NULL;
  if (version < 60)
    return _ ("a pre-release Unreal");
  if (version <= 94)
    return _ ("a licensee’s own variant of Unreal Engine 1");
  return version < 180 ? _ ("Unreal Engine 2") : _ ("Unreal Engine 3");
}

gboolean
wg_ue_package_is_supported (const WgFileHead *head)
{
  guint32 versions = wg_file_head_get_u32 (head, 4);

  return wg_file_head_get_u32 (head, 0) == MAGIC &&
         name_other_engine (versions & 0xFFFF, versions >> 16) == NULL;
}

static void
read_generations (WgReader *reader)
{
  guint8 guid[16];

  wg_read_bytes (reader, "Guid", sizeof guid, guid);
  int count = wg_read_i32 (reader, "GenerationCount");
  wg_reader_check_count (reader, "GenerationCount", count, 8, WG_MAX_PROPERTIES);
  for (int i = 0; i < count && wg_reader_ok (reader); i++)
    {
      wg_field_set_name (wg_reader_begin (reader, "", "struct"), "Generation[%d]", i);
      wg_read_i32 (reader, "ExportCount");
      wg_read_i32 (reader, "NameCount");
      wg_reader_end (reader);
    }
}

static void
read_heritage (WgReader *reader)
{
  int count = wg_read_i32 (reader, "HeritageCount");
  guint32 offset = wg_read_u32 (reader, "HeritageOffset");
  guint8 guid[16];

  if (offset != reader->offset ||
      !wg_reader_check_count (reader, "HeritageCount", count, sizeof guid, WG_MAX_PROPERTIES))
    return;
  for (int i = 0; i < count; i++)
    wg_read_bytes (reader, "Guid", sizeof guid, guid);
}

static void
read_table_place (WgReader *reader,
                  WgUePackage *package,
                  WgUeSection section,
                  const char *count_name,
                  const char *offset_name)
{
  package->counts[section] = wg_read_i32 (reader, count_name);
  package->sections[section] = (WgLocation){ reader->source, wg_read_u32 (reader, offset_name), 0 };
}

void
wg_ue_read_header (WgReader *reader, WgUePackage *package)
{
  guint32 magic = wg_read_flags (reader, "Magic");

  if (magic == GUINT32_SWAP_LE_BE (MAGIC))
    wg_reader_fail_at (reader, WG_ERROR_UNSUPPORTED, 0,
                       _ ("This is a big-endian console package of Unreal Engine 3 or later. "
                          "Waterglass reads Unreal Engine 1 only; UE Viewer reads later ones."));
  else if (magic != MAGIC)
    wg_reader_fail_at (reader, WG_ERROR_UNSUPPORTED, 0, _ ("This is not an Unreal package."));
  package->version = wg_read_u16 (reader, "Version");
  package->licensee = wg_read_u16 (reader, "Licensee");
  wg_read_flags (reader, "Flags");

  const char *engine = name_other_engine (package->version, package->licensee);
  if (engine == NULL || (package->version >= 80 && package->version < 180))
    {
      read_table_place (reader, package, WG_UE_SECTION_NAMES, "NameCount", "NameOffset");
      read_table_place (reader, package, WG_UE_SECTION_EXPORTS, "ExportCount", "ExportOffset");
      read_table_place (reader, package, WG_UE_SECTION_IMPORTS, "ImportCount", "ImportOffset");
    }
  if (engine != NULL)
    wg_reader_fail_at (
        reader, WG_ERROR_UNSUPPORTED, 4,
        /* Translators: the first is such as "Unreal Engine 2" or "a pre-release Unreal". */
        _ ("This package is from %s (version %u, licensee %u). Waterglass reads "
           "Unreal Engine 1, versions 60 to 79; UE Viewer reads later ones."),
        engine, package->version, package->licensee);
  else if (package->version < 68)
    read_heritage (reader);
  else
    read_generations (reader);
}
