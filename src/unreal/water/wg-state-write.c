#include "unreal/water/wg-state-file.h"

#include "base/wg-text.h"

static void
set_hex (JsonObject *object, const char *name, const void *bytes, gsize size)
{
  g_autofree char *text = wg_text_to_hex (bytes, size, "");

  json_object_set_string_member (object, name, text);
}

static JsonObject *
add_object (JsonObject *object, const char *name)
{
  JsonObject *child = json_object_new ();

  json_object_set_object_member (object, name, child);
  return child;
}

static JsonArray *
add_array (JsonObject *object, const char *name)
{
  JsonArray *child = json_array_new ();

  json_object_set_array_member (object, name, child);
  return child;
}

static void
write_properties (JsonObject *object, const WgSim *sim, gboolean motion)
{
  for (int i = 0; i < WG_SIM_N_PROPERTIES; i++)
    {
      const WgSimPropertyInfo *info = wg_sim_property_get_info (i);

      if (!wg_sim_property_applies (i, sim->kind) || (info->use == WG_SIM_USE_MOTION) != motion)
        continue;
      if (info->is_real)
        json_object_set_double_member (object, info->name, sim->properties[i]);
      else
        json_object_set_int_member (object, info->name, sim->properties[i]);
    }
}

static void
write_state (JsonObject *object, const WgSim *sim, const WgRandom *random)
{
  if (sim->kind == WG_SIM_ANIMATION)
    {
      json_object_set_int_member (object, "frame", sim->film_index);
      return;
    }
  if (sim->kind == WG_SIM_ICE)
    {
      write_properties (object, sim, TRUE);
      json_object_set_int_member (object, "last_u", sim->last_u);
      json_object_set_int_member (object, "last_v", sim->last_v);
      json_object_set_int_member (object, "force", sim->force);
    }
  else if (sim->kind == WG_SIM_FIRE)
    {
      json_object_set_int_member (object, "phase", sim->phase);
      json_object_set_int_member (object, "star_status", sim->stars);
      json_object_set_int_member (object, "num_sparks", sim->n_live);

      JsonArray *slots = add_array (object, "slots");
      for (int i = 0; i < sim->n_slots; i++)
        {
          g_autofree char *text =
              wg_text_to_hex ((const guint8 *) &sim->slots[i], sizeof (WgSlot), "");

          json_array_add_string_element (slots, text);
        }
    }
  else
    {
      json_object_set_int_member (object, "parity", sim->parity);
      json_object_set_int_member (object, "phase", sim->phase);

      JsonArray *drops = add_array (object, "drops");
      for (int i = 0; i < sim->n_live; i++)
        {
          JsonArray *drop = json_array_new ();

          for (gsize k = 0; k < sizeof (WgSlot); k++)
            json_array_add_int_element (drop, ((const guint8 *) &sim->slots[i])[k]);
          json_array_add_array_element (drops, drop);
        }
      set_hex (object, "field", sim->field, wg_sim_count_pixels (sim) / 2);
    }
  if (random != NULL)
    {
      json_object_set_int_member (object, "random_pos", random->position);
      set_hex (object, "random", random->table, WG_RANDOM_SIZE);
    }
  set_hex (object, "pixels", sim->pixels, wg_sim_count_pixels (sim));
}

static void
write_input (JsonObject *object, const WgSimInput *input, gboolean is_used)
{
  json_object_set_string_member (object, "name", input->name);
  if (input->texture != WG_SIM_NONE || !is_used)
    return;
  json_object_set_int_member (object, "width", input->picture->width);
  json_object_set_int_member (object, "height", input->picture->height);
  set_hex (object, "pixels", input->picture->indices, wg_image_count_texels (input->picture));
  set_hex (object, "palette", input->picture->palette, WG_PALETTE_SIZE * sizeof (WgColour));
}

static void
write_texture (JsonObject *object, const WgSim *sim, const WgRandom *random)
{
  json_object_set_string_member (object, "texture", sim->spec->name);
  json_object_set_string_member (object, "class", wg_sim_kind_get_name (sim->kind));
  json_object_set_int_member (object, "width", sim->width);
  json_object_set_int_member (object, "height", sim->height);
  write_properties (add_object (object, "props"), sim, FALSE);
  for (int role = 0; role < WG_SIM_N_ROLES; role++)
    if (sim->inputs[role].name != NULL)
      write_input (add_object (object, wg_sim_role_get_name (role)), &sim->inputs[role],
                   sim->reads[role] != NULL);
  write_state (add_object (object, "state"), sim, random);
  if (sim->n_live == 0)
    return;

  JsonArray *origins = add_array (object, "stored_slots");
  JsonArray *off = add_array (object, "off");
  for (int i = 0; i < sim->n_live; i++)
    {
      guint32 id = WG_TAG_ID (sim->tags[i]);

      json_array_add_int_element (origins, id < WG_FIRST_RESTORED_ID ? (int) id - 1 : WG_SIM_NONE);
      if (sim->tags[i] & WG_TAG_OFF)
        json_array_add_int_element (off, i);
    }
}

JsonObject *
wg_state_object_new (const WgSim *sim, const WgRandom *random)
{
  g_return_val_if_fail (sim != NULL, NULL);

  JsonObject *object = json_object_new ();

  write_state (object, sim, random);
  return object;
}

GBytes *
wg_state_file_encode (const WgSimState *state)
{
  g_return_val_if_fail (state != NULL, NULL);

  g_autoptr (JsonObject) object = json_object_new ();
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), object);

  json_object_set_string_member (object, "format", WG_STATE_FILE_FORMAT);
  json_object_set_int_member (object, "version", WG_STATE_FILE_VERSION);
  json_object_set_string_member (object, "engine", wg_engine_get_name (state->engine));
  json_object_set_int_member (object, "step", state->step);
  write_texture (object, state->textures[0], &state->random);

  JsonArray *others = add_array (object, "others");
  for (guint i = 1; i < state->n_textures; i++)
    {
      JsonObject *other = json_object_new ();

      write_texture (other, state->textures[i], NULL);
      json_array_add_object_element (others, other);
    }

  g_autofree char *text = json_to_string (root, TRUE);
  return g_string_free_to_bytes (g_string_append_c (g_string_new (text), '\n'));
}
