/* What is wrong with a scene's objects, and where Nova would show them otherwise. */
#include "scenes/wg-scene.h"

#include "base/wg-limits.h"
#include "scenes/nova/wg-nova-colour.h"

#include <glib/gi18n.h>

#define CUBE_FACES 6

typedef struct
{
  const WgScene *scene;
  const WgNovaObject *object;
  WgProblems *problems;
} Check;

G_GNUC_PRINTF (4, 5)
static void
report (const Check *check, WgSeverity severity, const char *key, const char *format, ...)
{
  const WgJsonValue *value = wg_json_get (check->object->json, key);
  WgSource *source = check->scene->world->source;
  va_list args;

  va_start (args, format);
  g_autofree char *message = g_strdup_vprintf (format, args);
  va_end (args);
  wg_problems_add (check->problems, severity, check->scene->path, check->object->label,
                   value->size > 0 && source != NULL && wg_source_get_parent (source) == NULL
                       ? (gint64) value->offset
                       : WG_NO_OFFSET,
                   "%s", message);
}

static void
check_mesh (const Check *check)
{
  const WgAsset *mesh = wg_scene_get_asset (check->scene, check->object, WG_ASSET_MESH);

  if (*check->object->mesh == '\0')
    report (check, WG_SEVERITY_WARNING, "Type",
            _ ("It is a mesh but names none, so it is left out. Give it a Mesh, or another Type."));
  if (mesh == NULL)
    return;
  wg_problems_add_all (check->problems, mesh->problems);
  if (mesh->error != NULL)
    report (check, wg_error_get_severity (mesh->error), "Mesh",
            _ ("Mesh “%s”: %s The object is left out."), mesh->name, mesh->error->message);
  else if (mesh->mesh->triangles->len == 0)
    report (check, WG_SEVERITY_WARNING, "Mesh", _ ("Mesh “%s” has no faces, so it is invisible."),
            mesh->name);
  else if (!(mesh->mesh->attributes & WG_VERTEX_UV) && *check->object->texture != '\0')
    report (
        check, WG_SEVERITY_WARNING, "Texture",
        _ ("Mesh “%s” has no UVs (vt lines), so it is shown untextured. Nova really draws it in "
           "the colour of the texture’s top left texel. Export the mesh with UVs."),
        mesh->name);
}

static void
check_texture (const Check *check, const WgAsset *texture)
{
  const WgNovaObject *object = check->object;

  wg_problems_add_all (check->problems, texture->problems);
  if (texture->error != NULL)
    report (check, wg_error_get_severity (texture->error), "Texture",
            _ ("Texture “%s”: %s The object keeps its flat colour."), texture->name,
            texture->error->message);
  else if (object->texture_face >= (object->type == WG_NOVA_CUBE ? CUBE_FACES : 1))
    report (check, WG_SEVERITY_WARNING, "TextureFace",
            _ ("This shape has no face %d, so its texture shows nowhere. Use -1 for all faces."),
            object->texture_face);
}

static void
check_keyword (const Check *check)
{
  const char *key;
  const char *const *keywords = wg_nova_object_check_keyword (check->object, &key);
  g_autofree char *list = keywords != NULL ? g_strjoinv (", ", (char **) keywords) : NULL;

  if (keywords != NULL)
    report (check, WG_SEVERITY_WARNING, key,
            _ ("%s cannot be “%s”, so %s is used. Write one of: %s."), key,
            wg_json_get_text (check->object->json, key), keywords[0], list);
}

static void
check_object (const Check *check)
{
  const WgNovaObject *object = check->object;
  const WgAsset *texture = wg_scene_get_asset (check->scene, object, WG_ASSET_TEXTURE);
  const char *colour = wg_json_get_text (object->json, "Color");

  if (object->type == WG_NOVA_UNKNOWN)
    report (check, WG_SEVERITY_WARNING, "Type",
            _ ("Nova has no type “%s”, so the object is left out. It is kept on saving."),
            wg_json_get_text (object->json, "Type"));
  if (*colour != '\0' && !wg_nova_colour_parse (colour, &(WgColour){ 0 }))
    report (check, WG_SEVERITY_WARNING, "Color",
            _ ("“%s” is no colour, so the default is used. Write #RRGGBB."), colour);
  check_keyword (check);
  if (object->type == WG_NOVA_MESH)
    check_mesh (check);
  if (texture != NULL)
    check_texture (check, texture);
}

void
wg_scene_check (const WgScene *scene, const WgNovaObject *object, WgProblems *problems)
{
  GPtrArray *objects = scene->world->objects;

  check_object (&(Check){ scene, object ?: scene->world->platform, problems });
  for (guint i = 0; object == NULL && i < scene->n_drawn; i++)
    check_object (&(Check){ scene, objects->pdata[i], problems });
  if (scene->n_drawn < objects->len)
    report (&(Check){ scene, objects->pdata[scene->n_drawn], problems }, WG_SEVERITY_PROBLEM,
            "Type",
            _ ("With it the scene passes the limit of %d triangles, so it and the objects after it "
               "are left out. Use simpler meshes."),
            WG_MAX_SCENE_TRIANGLES);
}
