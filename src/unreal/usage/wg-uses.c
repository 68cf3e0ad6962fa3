#include "unreal/usage/wg-uses.h"

#include "base/wg-job.h"
#include "unreal/levels/wg-resolved-material.h"
#include "unreal/package/wg-ue-object.h"

typedef struct
{
  WgUePackage *package;
  GArray *uses;
  GHashTable *followed; /* the models and polygons that were read, so that none is read twice */
} Gathering;

static void
add (Gathering *gathering, WgUse use, const WgLocation *place)
{
  use.offset = place != NULL ? place->offset : 0;
  use.size = place != NULL ? place->size : 0;
  if (wg_ue_package_get_entry (gathering->package, use.target) != NULL)
    g_array_append_val (gathering->uses, use);
}

static gboolean
is_masked (guint32 flags)
{
  return (wg_flags_settle (flags) & WG_FLAG_MASKED) != 0;
}

static gboolean
has_masked_style (const WgUeObject *object)
{
  return wg_ue_properties_get_int (object->properties, "Style", 0) == WG_STYLE_MASKED;
}

static WgUeObject *
follow (Gathering *gathering, int reference)
{
  return reference > 0 && wg_ue_package_get_entry (gathering->package, reference) != NULL &&
                 g_hash_table_add (gathering->followed, GINT_TO_POINTER (reference))
             ? wg_ue_object_read (gathering->package, reference, NULL)
             : NULL;
}

/* Of a map's many models only the level's own is the world. The rest are the editor's brushes. */
static void
add_surfaces (Gathering *gathering, int world)
{
  g_autoptr (WgUeObject) object = follow (gathering, world);
  const WgUeModel *model = object != NULL ? object->model : NULL;

  if (model != NULL && model->parts[WG_UE_MODEL_SURFACES_PART] != 0)
    {
      g_autoptr (WgUeObject) whole = object;

      object = follow (gathering, model->parts[WG_UE_MODEL_SURFACES_PART]);
      model = object != NULL ? object->model : NULL;
    }
  for (guint i = 0; model != NULL && i < model->surfaces->len; i++)
    {
      const WgUeSurface *surface = &g_array_index (model->surfaces, WgUeSurface, i);

      add (gathering,
           (WgUse){ surface->texture, object->reference, WG_USE_SURFACE, i,
                    .is_masked = is_masked (surface->flags) },
           &surface->record);
    }
}

static void
add_mover_faces (Gathering *gathering, const WgUeObject *actor)
{
  g_autoptr (WgUeObject) brush =
      follow (gathering, wg_ue_properties_get_reference (actor->properties, "Brush"));
  g_autoptr (WgUeObject) faces =
      brush != NULL && brush->model != NULL ? follow (gathering, brush->model->polys) : NULL;

  for (guint i = 0; faces != NULL && faces->polys != NULL && i < faces->polys->polygons->len; i++)
    {
      const WgUePolygon *face = &g_array_index (faces->polys->polygons, WgUePolygon, i);

      add (gathering,
           (WgUse){ face->texture, actor->reference, WG_USE_MOVER_FACE, i,
                    .is_masked = is_masked (face->flags) },
           NULL);
    }
}

GHashTable *
wg_uses_list_masked_slots (const WgUeMesh *mesh)
{
  g_return_val_if_fail (mesh != NULL, NULL);

  GHashTable *slots = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < mesh->triangles->len; i++)
    {
      const WgUeTriangle *face = &g_array_index (mesh->triangles, WgUeTriangle, i);

      if (is_masked (face->flags) && !(face->flags & WG_UE_FACE_INVISIBLE))
        g_hash_table_add (slots, GINT_TO_POINTER (face->slot));
    }
  return slots;
}

static void
add_mesh (Gathering *gathering, int user, const WgUeMesh *mesh)
{
  g_autoptr (GHashTable) masked = wg_uses_list_masked_slots (mesh);

  for (guint i = 0; i < mesh->textures->len; i++)
    {
      const WgUeMention *texture = &g_array_index (mesh->textures, WgUeMention, i);
      add (gathering,
           (WgUse){ texture->reference, user, WG_USE_MESH_SLOT, i,
                    .is_masked = g_hash_table_contains (masked, GINT_TO_POINTER (i)) },
           &texture->place);
    }
  if (mesh->skeleton != NULL)
    add (gathering, (WgUse){ mesh->skeleton->animation, user, WG_USE_MESH_ANIMATION },
         &mesh->skeleton->animation_place);
}

static void
add_font (Gathering *gathering, int user, const WgUeFont *font)
{
  for (guint i = 0; i < font->pages->len; i++)
    {
      const WgUeMention *texture = &g_array_index (font->pages, WgUeFontPage, i).texture;

      if (texture->reference != user)
        add (gathering, (WgUse){ texture->reference, user, WG_USE_FONT_PAGE, i, .is_masked = TRUE },
             &texture->place);
    }
}

static void
add_script (Gathering *gathering, const WgUeObject *object)
{
  const WgUeScript *script = object->script;
  int user = object->reference;

  if (script->kind == WG_UE_SCRIPT_CLASS || script->kind == WG_UE_SCRIPT_STRUCT)
    add (gathering,
         (WgUse){ script->super, user, WG_USE_PARENT, .is_masked = has_masked_style (object) },
         NULL);
  if (script->type != WG_UE_TYPE_ARRAY)
    add (gathering,
         (WgUse){ script->targets[script->type == WG_UE_TYPE_CLASS], user, WG_USE_DECLARATION },
         NULL);
  for (guint i = 0; script->mentions != NULL && i < script->mentions->len; i++)
    {
      const WgUeMention *mention = &g_array_index (script->mentions, WgUeMention, i);
      add (gathering, (WgUse){ mention->reference, user, WG_USE_CODE }, &mention->place);
    }
}

static void
add_object (Gathering *gathering, const WgUeObject *object)
{
  int user = object->reference;
  gboolean is_actor = object->entry->flags & WG_UE_FLAG_HAS_STATE_FRAME;
  WgUseKind kind = wg_ue_entry_is_class (object->entry) ? WG_USE_DEFAULT
                   : is_actor                           ? WG_USE_ACTOR
                                                        : WG_USE_PROPERTY;

  for (guint i = 0; i < object->properties->len; i++)
    {
      const WgUeProperty *tag = &g_array_index (object->properties, WgUeProperty, i);

      if (wg_ue_property_is_reference (tag))
        add (gathering, (WgUse){ tag->integer, user, kind, tag->array_index, tag->name },
             &tag->tag);
    }
  if (object->script != NULL)
    add_script (gathering, object);
  if (object->mesh != NULL)
    add_mesh (gathering, user, object->mesh);
  if (object->font != NULL)
    add_font (gathering, user, object->font);
  if (object->level != NULL)
    add_surfaces (gathering, object->level->model);
  /* A plain brush is already part of the world. */
  if (is_actor && !wg_ue_entry_is_a (object->entry, "Brush"))
    add_mover_faces (gathering, object);
}

/* These name nothing, or are read on behalf of a level or a mover. */
static gboolean
is_passed_over (const WgUePackage *package, const WgUeEntry *entry)
{
  static const char *const classes[] = { "Animation",   "BoolProperty", "FloatProperty",
                                         "IntProperty", "NameProperty", "StrProperty",
                                         "Package",     "Palette",      "Polys",
                                         "TextBuffer" };

  for (gsize i = 0; i < G_N_ELEMENTS (classes); i++)
    if (wg_ue_entry_is_native (package, entry, classes[i]))
      return TRUE;
  return entry->data.size == 0 || wg_ue_entry_holds_model (entry);
}

static GArray *
gather (WgUePackage *package, int first, int last)
{
  g_autoptr (GHashTable) followed = g_hash_table_new (NULL, NULL);
  Gathering gathering = { package, g_array_new (FALSE, FALSE, sizeof (WgUse)), followed };

  for (int user = first; user <= last && !wg_job_is_cancelled (); user++)
    {
      const WgUeEntry *entry = wg_ue_package_get_entry (package, user);

      if (is_passed_over (package, entry))
        continue;

      g_autoptr (WgUeObject) object = wg_ue_object_read (package, user, NULL);
      add_object (&gathering, object);
      if (object->script == NULL)
        add (&gathering,
             (WgUse){ entry->class_reference, user, WG_USE_INSTANCE,
                      .is_masked = has_masked_style (object) },
             NULL);
    }
  return gathering.uses;
}

GArray *
wg_uses_list_for_export (WgUePackage *package, int reference)
{
  g_return_val_if_fail (reference > 0 && reference <= (int) package->exports->len, NULL);

  return gather (package, reference, reference);
}

static int
compare_uses (gconstpointer a, gconstpointer b)
{
  return ((const WgUse *) a)->target - ((const WgUse *) b)->target;
}

static gpointer
gather_all (WgUePackage *package)
{
  GArray *uses = gather (package, 1, package->exports->len);

  g_array_sort (uses, compare_uses);
  return uses;
}

const GArray *
wg_uses_get (WgUePackage *package)
{
  static const WgUeAttachmentType type = { "uses", gather_all, (GDestroyNotify) g_array_unref };

  return wg_ue_package_get_attachment (package, &type);
}

static void
gather_one (guint index, gpointer packages)
{
  wg_uses_get (((GPtrArray *) packages)->pdata[index]);
}

void
wg_uses_gather (GPtrArray *packages, GCancellable *cancellable)
{
  g_return_if_fail (packages != NULL);

  wg_parallel_for (packages->len, gather_one, packages, NULL, cancellable);
}

guint
wg_uses_find (const GArray *uses, int target)
{
  g_return_val_if_fail (uses != NULL, 0);

  guint low = 0, high = uses->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (uses, WgUse, middle).target < target)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}
