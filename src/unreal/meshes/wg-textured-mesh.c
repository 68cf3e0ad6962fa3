#include "unreal/meshes/wg-textured-mesh.h"

#include "base/wg-text.h"
#include "core/wg-document.h"
#include "files/wg-file.h"
#include "image/wg-mip-chain.h"

#include <glib/gi18n.h>

static void
slot_clear (gpointer data)
{
  WgSkin *skin = &((WgMeshSlot *) data)->skin;

  g_free ((gpointer) skin->name);
  g_clear_pointer (&skin->mips, g_ptr_array_unref);
}

static GArray *
list_slots (const WgMeshFaces *faces)
{
  GArray *slots = g_array_new (FALSE, FALSE, sizeof (WgMeshSlot));

  g_array_set_clear_func (slots, slot_clear);
  for (guint i = 0; i < faces->groups->len; i++)
    {
      const WgFaceGroup *group = &g_array_index (faces->groups, WgFaceGroup, i);

      if (i == 0 || group[-1].slot != group->slot)
        g_array_append_vals (slots, &(WgMeshSlot){ group->slot }, 1);
      g_array_index (slots, WgMeshSlot, slots->len - 1).n_triangles += group->count;
    }
  return slots;
}

const WgMeshSlot *
wg_textured_mesh_get_slot (const WgTexturedMesh *mesh, int number)
{
  g_return_val_if_fail (mesh != NULL, NULL);

  for (guint i = 0; i < mesh->slots->len; i++)
    if (g_array_index (mesh->slots, WgMeshSlot, i).number == number)
      return &g_array_index (mesh->slots, WgMeshSlot, i);
  return NULL;
}

/* Its package is NULL if the game has no texture of that full name. */
static WgExport
find_texture (const WgUnrealMesh *mesh, const char *name)
{
  g_autoptr (GPtrArray) files = wg_game_list_package_files (mesh->game, mesh->export.package);

  g_ptr_array_insert (files, 0, g_strdup (wg_source_get_path (mesh->export.package->source)));
  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *stem = wg_path_dup_stem (files->pdata[i]);
      gsize length = strlen (stem);
      WgExport export = { g_ascii_strncasecmp (name, stem, length) == 0 && name[length] == '.'
                              ? wg_game_get_package (mesh->game, files->pdata[i], NULL)
                              : NULL };

      while (export.package != NULL &&
             (export.reference =
                  wg_ue_package_find (export.package, name + length + 1, NULL, export.reference)))
        if (wg_ue_entry_is_texture (wg_export_get_entry (&export)))
          return export;
    }
  return (WgExport){ NULL };
}

/* The name of a file may have a "#" in it too. */
static WgAddress *
find_file (const char *text)
{
  if (wg_file_exists (text))
    return wg_address_new (text, NULL);
  for (const char *mark = text; (mark = strchr (mark, '#')) != NULL; mark++)
    {
      g_autofree char *path = g_strndup (text, mark - text);

      if (wg_file_exists (path))
        return wg_address_new (path, mark + 1);
    }
  return NULL;
}

static gboolean
load_picture (WgSkin *skin, const char *text, WgProblems *warnings, GError **error)
{
  g_autoptr (WgAddress) address = find_file (text);
  g_autoptr (WgDocument) document = wg_document_new (NULL);
  g_autofree char *shown = wg_path_display (text);

  if (address == NULL)
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("%s is neither a texture of this game, as Package.Group.Name, nor a file."),
                    shown);
  wg_document_open (document, address->file);

  g_autoptr (WgNode) node = wg_document_resolve (document, address, error);
  g_autoptr (WgTexture) texture =
      node != NULL ? wg_node_open_texture (node, warnings, error) : NULL;
  skin->mips = wg_mip_chain_new ();
  if (texture == NULL ||
      !wg_mip_chain_add_stored (skin->mips, texture, WG_MAX_MATERIAL_SIDE, FALSE, warnings, error))
    {
      g_prefix_error (error, "%s: ", shown);
      return FALSE;
    }
  wg_mip_chain_complete (skin->mips);
  skin->name = g_strdup (wg_node_get_info (node)->name);
  return TRUE;
}

static gboolean
choose_skin (WgTexturedMesh *self, const char *choice, WgProblems *warnings, GError **error)
{
  char *end;
  guint64 number = g_ascii_strtoull (choice, &end, 10);

  if (end == choice || *end != '=')
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("--skin takes a slot and a texture, as in 0=Package.Name,1=picture.png."));

  WgMeshSlot *slot = (WgMeshSlot *) wg_textured_mesh_get_slot (self, (int) MIN (number, G_MAXINT));
  if (slot == NULL || slot->is_chosen)
    return wg_fail (error, WG_ERROR_USAGE,
                    slot == NULL ? _ ("No face of the mesh uses slot %.*s.")
                                 : _ ("--skin names slot %.*s twice."),
                    (int) (end - choice), choice);

  WgExport export = find_texture (self->mesh, end + 1);
  slot->is_chosen = TRUE;
  if (export.package == NULL)
    return load_picture (&slot->skin, end + 1, warnings, error);
  slot->skin.texture =
      wg_unreal_materials_add (self->materials, export.package, export.reference, warnings);
  return TRUE;
}

WgTexturedMesh *
wg_textured_mesh_load (const WgMeshSource *source,
                       const char *skins,
                       WgProblems *warnings,
                       GCancellable *cancellable,
                       GError **error)
{
  g_return_val_if_fail (source != NULL, NULL);

  WgUnrealMesh *mesh = wg_unreal_mesh_load (source->game, &source->export, NULL, warnings, error);

  if (mesh == NULL)
    return NULL;

  g_autoptr (WgTexturedMesh) self = g_atomic_rc_box_new (WgTexturedMesh);
  g_autofree char *valid = g_utf8_make_valid (skins ?: "", -1);
  g_auto (GStrv) choices = g_regex_split_simple (",(?=[0-9]+=)", valid, 0, 0);
  const GArray *textures = mesh->data->textures;

  *self = (WgTexturedMesh){ mesh, wg_mesh_faces_new (mesh->data),
                            wg_unreal_materials_new (source->game) };
  self->slots = list_slots (self->faces);
  for (char **choice = choices; *choice != NULL; choice++)
    if (!choose_skin (self, *choice, warnings, error))
      return NULL;
  for (guint i = 0; i < self->slots->len; i++)
    {
      WgMeshSlot *slot = &g_array_index (self->slots, WgMeshSlot, i);

      if (!slot->is_chosen && slot->number < (int) MIN (textures->len, WG_STRAY_SLOT))
        slot->skin.texture = wg_unreal_materials_add (
            self->materials, mesh->export.package,
            g_array_index (textures, WgUeMention, slot->number).reference, warnings);
    }
  wg_unreal_materials_load_pictures (self->materials, warnings, cancellable);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : g_steal_pointer (&self);
}

WgTexturedMesh *
wg_textured_mesh_ref (WgTexturedMesh *mesh)
{
  g_return_val_if_fail (mesh != NULL, NULL);

  return g_atomic_rc_box_acquire (mesh);
}

static void
mesh_clear (gpointer data)
{
  WgTexturedMesh *self = data;

  g_array_unref (self->slots);
  wg_unreal_materials_unref (self->materials);
  wg_mesh_faces_free (self->faces);
  wg_unreal_mesh_unref (self->mesh);
}

void
wg_textured_mesh_unref (WgTexturedMesh *mesh)
{
  g_return_if_fail (mesh != NULL);

  g_atomic_rc_box_release_full (mesh, mesh_clear);
}

WgModel *
wg_textured_mesh_make_model (const WgTexturedMesh *mesh,
                             WgMesh *shape,
                             const WgAnimationFrame *animation)
{
  g_return_val_if_fail (mesh != NULL && shape != NULL, NULL);

  WgModel *model = wg_model_new (WG_AXES_Z_UP_LEFT_HANDED);

  for (guint i = 0; i < mesh->faces->groups->len; i++)
    {
      const WgFaceGroup *group = &g_array_index (mesh->faces->groups, WgFaceGroup, i);
      WgMaterial material = wg_skin_make_material (
          &wg_textured_mesh_get_slot (mesh, group->slot)->skin, group->flags, animation);
      /* An OBJ tells materials apart by their names alone. */
      g_autofree char *name =
          g_strdup_printf ("%d_%s%s", group->slot, material.name,
                           material.flags & WG_MATERIAL_MASKED ? "_masked" : "");

      material.name = name;
      wg_model_add_material (model, &material);
    }
  if (shape->triangles->len > 0)
    wg_model_add_part (
        model, &(WgPart){ wg_export_get_entry (&mesh->mesh->export)->name, 0, shape, WG_IDENTITY });
  return model;
}
