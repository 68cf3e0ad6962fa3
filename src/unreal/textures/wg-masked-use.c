#include "unreal/textures/wg-masked-use.h"

#include "base/wg-parallel.h"
#include "base/wg-text.h"
#include "unreal/actors/wg-actor-values.h"
#include "unreal/textures/wg-animations.h"
#include "unreal/usage/wg-uses.h"

typedef enum
{
  DRAW_SPRITE = 1,
  DRAW_MESH = 2,
  DRAW_ANIMATED_SPRITE = 7,
} DrawType;

/* A texture as the package that draws it names it. No package is loaded to resolve that. */
typedef struct
{
  char *key;  /* the package's name and the texture's own, without groups */
  char *path; /* inside the package */
  char *user; /* the name of the package that draws it */
} Use;

typedef struct
{
  WgGame *game;
  GPtrArray *files;
  GPtrArray **uses; /* for each file */
} Search;

static void
use_free (gpointer data)
{
  g_autofree Use *use = data;

  g_free (use->user);
  g_free (use->path);
  g_free (use->key);
}

/* What one package draws masked. */
typedef struct
{
  WgGame *game;
  WgUePackage *package;
  GPtrArray *uses;
  GHashTable *seen;   /* the entries of the textures, actors and classes that were dealt with */
  GHashTable *meshes; /* Mesh, by entry */
} Gathering;

typedef struct
{
  WgUeObject *object;
  GHashTable *masked_slots;
} Mesh;

static void
mesh_free (gpointer data)
{
  g_autofree Mesh *mesh = data;

  g_clear_pointer (&mesh->masked_slots, g_hash_table_unref);
  wg_ue_object_free (mesh->object);
}

static void
add_texture (Gathering *gathering, WgObjectReference texture)
{
  WgUePackage *package = texture.package;
  int reference = texture.reference;
  const WgUeEntry *entry = reference != 0 ? wg_ue_package_get_entry (package, reference) : NULL;

  if (entry == NULL || entry->error != NULL ||
      !g_hash_table_add (gathering->seen, (gpointer) entry))
    return;

  const char *owner =
      reference > 0 ? package->name : wg_ue_package_get_import_root (package, reference)->name;
  const char *inside =
      entry->path + (reference > 0 ? 0 : MIN (strlen (entry->path), strlen (owner) + 1));
  Use use = { g_strjoin (".", owner, entry->name, NULL), g_strdup (inside),
              g_strdup (gathering->package->name) };
  g_ptr_array_add (gathering->uses, g_memdup2 (&use, sizeof use));
}

/* Returns NULL if the value names no mesh that can be read. */
static const Mesh *
get_mesh (Gathering *gathering, WgObjectReference value)
{
  WgExport export;

  if (value.reference == 0 ||
      !wg_game_resolve (gathering->game, value.package, value.reference, &export, NULL, NULL) ||
      export.reference <= 0)
    return NULL;

  Mesh *mesh = g_hash_table_lookup (gathering->meshes, wg_export_get_entry (&export));
  if (mesh == NULL)
    {
      mesh = g_new0 (Mesh, 1);
      mesh->object = wg_ue_object_read (export.package, export.reference, NULL);
      if (mesh->object->mesh != NULL)
        mesh->masked_slots = wg_uses_list_masked_slots (mesh->object->mesh);
      g_hash_table_insert (gathering->meshes, (gpointer) wg_export_get_entry (&export), mesh);
    }
  return mesh->masked_slots != NULL ? mesh : NULL;
}

/* The style, the mesh and the textures of an actor or a class may each be inherited. */
static void
add_actor (Gathering *gathering, int reference)
{
  g_autoptr (WgUeObject) object = wg_ue_object_read (gathering->package, reference, NULL);
  const WgActorValues actor = { object, wg_class_get_for_object (gathering->game, object, NULL) };
  gboolean is_masked = wg_actor_get_int (&actor, "Style", 0) == WG_STYLE_MASKED;
  int type = wg_actor_get_int (&actor, "DrawType", DRAW_SPRITE);
  const Mesh *mesh =
      type == DRAW_MESH ? get_mesh (gathering, wg_actor_get_reference (&actor, "Mesh", 0)) : NULL;

  if (is_masked && (type == DRAW_SPRITE || type == DRAW_ANIMATED_SPRITE))
    add_texture (gathering, wg_actor_get_reference (&actor, "Texture", 0));
  for (int slot = 0; mesh != NULL && slot < WG_N_MULTI_SKINS; slot++)
    if ((is_masked && slot < (int) mesh->object->mesh->textures->len) ||
        g_hash_table_contains (mesh->masked_slots, GINT_TO_POINTER (slot)))
      add_texture (gathering,
                   wg_actor_choose_skin (&actor, mesh->object->package, mesh->object->mesh, slot));
}

static gboolean
changes_looks (const WgUse *use)
{
  static const char *const names[] = { "Texture", "Skin", "MultiSkins", "Mesh" };

  if (use->kind == WG_USE_PARENT || use->kind == WG_USE_INSTANCE)
    return use->is_masked;
  if (use->kind != WG_USE_ACTOR && use->kind != WG_USE_DEFAULT)
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (wg_text_case_equal (use->property, names[i]))
      return TRUE;
  return FALSE;
}

/* A package that nothing else holds is dropped again, with its part of the index. */
static void
search_file (guint index, gpointer data)
{
  const Search *search = data;
  g_autoptr (WgUePackage) package =
      wg_game_peek_package (search->game, search->files->pdata[index]);
  const GArray *uses = package != NULL ? wg_uses_get (package) : NULL;
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL),
                         meshes = g_hash_table_new_full (NULL, NULL, NULL, mesh_free);
  Gathering gathering = { search->game, package, g_ptr_array_new (), seen, meshes };

  search->uses[index] = gathering.uses;
  for (guint i = 0; uses != NULL && i < uses->len; i++)
    {
      const WgUse *use = &g_array_index (uses, WgUse, i);

      if (!changes_looks (use))
        {
          if (use->is_masked)
            add_texture (&gathering, (WgObjectReference){ package, use->target });
        }
      else if (g_hash_table_add (seen, (gpointer) wg_ue_package_get_entry (package, use->user)))
        add_actor (&gathering, use->user);
    }
}

/* Returns a table from each key to the array of its uses. */
static gpointer
index_uses (WgGame *game)
{
  g_autoptr (GPtrArray) files = wg_game_list_files (game);
  g_autofree GPtrArray **found = g_new0 (GPtrArray *, files->len + 1);
  GHashTable *index = g_hash_table_new_full (wg_text_case_hash, wg_text_case_equal, NULL,
                                             (GDestroyNotify) g_ptr_array_unref);

  wg_parallel_for (files->len, search_file, &(Search){ game, files, found }, NULL, NULL);
  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (GPtrArray) uses = found[i];

      for (guint j = 0; j < uses->len; j++)
        {
          Use *use = uses->pdata[j];

          if (!g_hash_table_contains (index, use->key))
            g_hash_table_insert (index, use->key, g_ptr_array_new_with_free_func (use_free));
          g_ptr_array_add (g_hash_table_lookup (index, use->key), use);
        }
    }
  return index;
}

static const char *
find_own_use (GHashTable *index, const WgExport *texture)
{
  const WgUeEntry *entry = wg_export_get_entry (texture);
  g_autofree char *key = g_strjoin (".", texture->package->name, entry->name, NULL);
  const GPtrArray *uses = g_hash_table_lookup (index, key);

  for (guint i = 0; uses != NULL && i < uses->len; i++)
    {
      const Use *use = uses->pdata[i];

      if (wg_game_find_import (texture->package, use->path, entry->class_name) ==
          texture->reference)
        return use->user;
    }
  return NULL;
}

const char *
wg_masked_use_find (WgGame *game, const WgExport *texture)
{
  g_return_val_if_fail (game != NULL && texture != NULL, NULL);

  static const WgGameCacheType type = { "masked-use", index_uses,
                                        (GDestroyNotify) g_hash_table_unref, .is_shared = TRUE };
  GHashTable *index = wg_game_get_cache (game, &type);
  const char *user = find_own_use (index, texture);
  const GPtrArray *chains = user == NULL && g_hash_table_size (index) > 0
                                ? wg_animations_get_chains (game, texture)
                                : NULL;

  /* A surface names one frame of an animation, and draws them all. */
  for (guint i = 0; chains != NULL && i < chains->len; i++)
    for (guint j = 0; user == NULL && j < ((const GArray *) chains->pdata[i])->len; j++)
      user = find_own_use (index, &g_array_index ((const GArray *) chains->pdata[i], WgExport, j));
  return user;
}
