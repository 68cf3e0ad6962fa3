#include "core/export/wg-bulk-kinds.h"

#include "base/wg-text.h"
#include "core/wg-registry.h"

#include <glib/gi18n.h>

const WgBulkKind *
wg_bulk_kinds_get (guint index)
{
  for (const WgSubject *const *subject = wg_registry_get_subjects (); *subject != NULL; subject++)
    for (const WgBulkKind *const *kind = (*subject)->bulk_kinds; kind != NULL && *kind != NULL;
         kind++)
      if (index-- == 0)
        return *kind;
  return NULL;
}

static gboolean
add_kind (WgBulkKinds *kinds, const char *name, GError **error)
{
  gboolean is_all = wg_text_case_equal (name, WG_BULK_ALL);
  gboolean is_known = is_all || wg_text_case_equal (name, WG_BULK_TEXTURES);
  g_autoptr (GString) names = g_string_new (WG_BULK_TEXTURES);
  const WgBulkKind *kind;

  kinds->textures |= is_known;
  for (guint i = 0; (kind = wg_bulk_kinds_get (i)) != NULL; i++)
    {
      gboolean is_named = is_all || wg_text_case_equal (name, kind->name);

      kinds->others |= (guint32) is_named << i;
      is_known |= is_named;
      g_string_append_printf (names, ", %s", kind->name);
    }
  return is_known || wg_fail (error, WG_ERROR_USAGE,
                              _ ("--kinds takes %s, or any of %s with commas between them."),
                              WG_BULK_ALL, names->str);
}

gboolean
wg_bulk_kinds_parse (const char *list, WgBulkKinds *kinds, GError **error)
{
  g_return_val_if_fail (kinds != NULL, FALSE);

  g_auto (GStrv) names = g_strsplit (list ?: WG_BULK_TEXTURES, ",", -1);

  *kinds = (WgBulkKinds){ FALSE };
  for (guint i = 0; names[i] != NULL; i++)
    if (!add_kind (kinds, g_strstrip (names[i]), error))
      return FALSE;
  return names[0] != NULL || add_kind (kinds, "", error);
}

const WgBulkKind *
wg_bulk_kinds_match (WgBulkKinds kinds, WgNode *node)
{
  g_return_val_if_fail (WG_IS_NODE (node), NULL);

  for (guint i = 0; kinds.others >> i != 0; i++)
    if ((kinds.others >> i & 1) && wg_bulk_kinds_get (i)->includes (node))
      return wg_bulk_kinds_get (i);
  return NULL;
}

static void
add_kinds_below (WgNode *node, WgBulkKinds *kinds)
{
  g_autoptr (GPtrArray) children = wg_node_load_children (node);

  for (guint i = 0; i < children->len; i++)
    {
      WgNode *child = children->pdata[i];
      const WgBulkKind *kind;

      kinds->textures |= wg_node_has_flag (child, WG_NODE_TEXTURE);
      for (guint j = 0; (kind = wg_bulk_kinds_get (j)) != NULL; j++)
        kinds->others |= (guint32) kind->includes (child) << j;
      if (wg_node_has_flag (child, WG_NODE_HAS_CHILDREN) &&
          WG_NODE_GET_CLASS (child)->load_children == NULL)
        add_kinds_below (child, kinds);
    }
}

WgBulkKinds
wg_bulk_kinds_find_below (WgNode *node)
{
  g_return_val_if_fail (WG_IS_NODE (node), (WgBulkKinds){ FALSE });

  WgBulkKinds kinds = { FALSE };

  if (wg_node_has_flag (node, WG_NODE_FOLDER))
    wg_bulk_kinds_parse (WG_BULK_ALL, &kinds, NULL);
  else if (wg_node_is_published (node))
    add_kinds_below (node, &kinds);
  return kinds;
}
