#include "scenes/ui/wg-shape-notes.h"

#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

static const char *
explain_look (const WgScene *scene, const WgNovaObject *object)
{
  if (object->type == WG_NOVA_LIGHT)
    return _ ("This light shines in Nova, the 3D program whose scenes these are. Here it is only "
              "marked.");
  if (wg_scene_get_own_materials (scene, object) != NULL)
    return _ ("The OBJ shows its own materials and colours while it has no texture. A saved or "
              "shared scene does not have them.");
  if (*object->texture == '\0' || object->type >= WG_NOVA_FLAT_PICTURE)
    return NULL;
  if (object->type >= WG_NOVA_CYLINDER)
    return _ (
        "The picture is mirrored because Nova, the 3D program whose shapes these are, wraps it "
        "from right to left.");
  return _ (
      "The picture is upside down on the sides because Nova, the 3D program whose shapes these "
      "are, puts its top row at the bottom. A Flat Picture shows it upright.");
}

void
wg_shape_notes_show (GtkLabel *label, const WgScene *scene, const WgNovaObject *object)
{
  g_return_if_fail (GTK_IS_LABEL (label) && scene != NULL && object != NULL);

  const char *look = explain_look (scene, object);
  const char *mips = object->type == WG_NOVA_SPHERE && object->filter == WG_NOVA_MIPMAPPED
                         ? _ ("Nova uses no mips on a sphere, which is an exact ball and not "
                              "triangles, so Mipmapped looks like Bilinear.")
                         : NULL;
  g_autofree char *text = g_strjoin (" ", look ?: mips, look != NULL ? mips : NULL, NULL);

  wg_widgets_set_text (label, text);
  gtk_widget_set_visible (GTK_WIDGET (label), *text != '\0');
}
