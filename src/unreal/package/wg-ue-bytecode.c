#include "unreal/package/wg-ue-bytecode.h"

#include "base/wg-limits.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>

enum
{
  RETURN = 0x04,
  LET_BOOL = 0x14,
  END_OF_ARGUMENTS = 0x16,
  FIRST_CONVERSION = 0x39,
  FIRST_EXTENDED_NATIVE = 0x60,
  FIRST_NATIVE = 0x70,
};

/* The operands of each opcode. A digit is so many bytes, E an expression, I a compact index, O one
 * that names an object, A arguments, C a case, L labels, S and W a narrow and a wide string, and P
 * a list of parameters. */
static const char *const operands[FIRST_CONVERSION] = {
  [0x00] = "I",    [0x01] = "I",   [0x02] = "I",   [0x04] = "E",   [0x05] = "1E",   [0x06] = "2",
  [0x07] = "2E",   [0x08] = "",    [0x09] = "2E",  [0x0A] = "C",   [0x0B] = "",     [0x0C] = "L",
  [0x0D] = "E",    [0x0E] = "E",   [0x0F] = "EE",  [0x10] = "EE",  [0x11] = "EEEE", [0x12] = "E21E",
  [0x13] = "OE",   [0x14] = "EE",  [0x15] = "",    [0x16] = "",    [0x17] = "",     [0x18] = "2E",
  [0x19] = "E21E", [0x1A] = "EE",  [0x1B] = "IA",  [0x1C] = "IA",  [0x1D] = "4",    [0x1E] = "4",
  [0x1F] = "S",    [0x20] = "O",   [0x21] = "I",   [0x22] = "444", [0x23] = "444",  [0x24] = "1",
  [0x25] = "",     [0x26] = "",    [0x27] = "",    [0x28] = "",    [0x29] = "I",    [0x2A] = "",
  [0x2B] = "1E",   [0x2C] = "1",   [0x2D] = "E",   [0x2E] = "OE",  [0x2F] = "E2",   [0x30] = "",
  [0x31] = "",     [0x32] = "IEE", [0x33] = "IEE", [0x34] = "W",   [0x36] = "IE",   [0x37] = "E",
  [0x38] = "IA",
};

typedef struct
{
  WgReader reader;
  const WgUePackage *package;
  GArray *mentions;
  gint64 memory; /* how many bytes there are so far in memory */
  int depth;
} Walk;

static const char *
get_operands (guint8 opcode, guint version)
{
  if (opcode == RETURN && version <= 61)
    return "";
  if (opcode == LET_BOOL && version < 64)
    return "P";
  if (opcode >= FIRST_EXTENDED_NATIVE)
    return opcode >= FIRST_NATIVE ? "A" : "1A";
  return opcode >= FIRST_CONVERSION ? "E" : operands[opcode];
}

/* `size` is 1, 2 or 4. */
static guint32
take (Walk *walk, int size)
{
  guint32 value = 0;

  walk->memory += size;
  wg_read_bytes (&walk->reader, NULL, size, &value);
  return value;
}

static void
take_index (Walk *walk, gboolean is_object)
{
  WgUeMention mention = { .place = { walk->reader.source, walk->reader.offset } };

  walk->memory += 4;
  mention.reference = wg_ue_read_index (&walk->reader, NULL);
  mention.place.size = walk->reader.offset - mention.place.offset;
  if (is_object && wg_ue_package_get_entry (walk->package, mention.reference) != NULL)
    g_array_append_val (walk->mentions, mention);
}

static void
take_labels (Walk *walk)
{
  for (gboolean last = FALSE; !last;)
    {
      last = wg_text_case_equal (wg_ue_read_name (&walk->reader, walk->package, NULL), "None");
      walk->memory += 4;
      take (walk, 4);
    }
}

static guint8 take_expression (Walk *walk);

static void
take_operand (Walk *walk, char kind)
{
  switch (kind)
    {
    case 'E':
      take_expression (walk);
      break;
    case 'I':
    case 'O':
      take_index (walk, kind == 'O');
      break;
    case 'A':
      while (take_expression (walk) != END_OF_ARGUMENTS && wg_reader_ok (&walk->reader))
        ;
      break;
    case 'C':
      if (take (walk, 2) != 0xFFFF)
        take_expression (walk);
      break;
    case 'L':
      take_labels (walk);
      break;
    case 'S':
    case 'W':
      while (take (walk, kind == 'S' ? 1 : 2) != 0)
        ;
      break;
    case 'P':
      while (take (walk, 1) != 0)
        take (walk, 1);
      break;
    default:
      take (walk, kind - '0');
    }
}

static guint8
take_expression (Walk *walk)
{
  guint64 start = walk->reader.offset;
  guint8 opcode = take (walk, 1);
  const char *kinds = get_operands (opcode, walk->package->version);

  if (kinds == NULL)
    wg_reader_fail_at (&walk->reader, WG_ERROR_UNSUPPORTED, start,
                       _ ("The bytecode has the opcode 0x%02X, which Waterglass does not know."),
                       opcode);
  else if (walk->depth >= WG_MAX_EXPRESSION_DEPTH)
    wg_reader_fail_at (&walk->reader, WG_ERROR_LIMIT, start,
                       _ ("The bytecode nests deeper than the limit of %d."),
                       WG_MAX_EXPRESSION_DEPTH);
  walk->depth++;
  for (; kinds != NULL && *kinds != '\0' && wg_reader_ok (&walk->reader); kinds++)
    take_operand (walk, *kinds);
  walk->depth--;
  return opcode;
}

gboolean
wg_ue_read_bytecode (
    WgReader *reader, const WgUePackage *package, int memory_size, GArray *mentions, GError **error)
{
  g_return_val_if_fail (reader != NULL && package != NULL && mentions != NULL, FALSE);

  if (memory_size == 0 || !wg_reader_ok (reader))
    return TRUE;

  WgLocation rest = { reader->source, reader->offset, wg_reader_get_remaining (reader) };
  guint n_before = mentions->len;
  Walk walk = { .package = package, .mentions = mentions };

  wg_reader_init (&walk.reader, &rest, NULL);
  while (walk.memory < memory_size && wg_reader_ok (&walk.reader))
    take_expression (&walk);
  if (walk.memory != memory_size)
    wg_reader_fail (&walk.reader, _ ("The bytecode does not end where its size, %d, says."),
                    memory_size);

  gboolean ok = wg_reader_finish (&walk.reader, error);
  wg_reader_clear (&walk.reader);
  wg_read_span (reader, "Bytecode", ok ? walk.reader.offset - rest.offset : rest.size);
  wg_field_set_note (wg_reader_last (reader), "%s",
                     ok ? _ ("compiled script") : _ ("compiled script, and all that follows it"));
  if (!ok)
    g_array_set_size (mentions, n_before);
  return ok;
}
