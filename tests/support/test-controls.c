#include "support/test-controls.h"

#include <math.h>

struct _TestControls
{
  GPtrArray *words;
  GPtrArray *paths;
  GPtrArray *targets;  /* interned strings that some action was offered with */
  GHashTable *actions; /* how often each was tried, by interned label */
  GHashTable *widgets; /* the same */
};

/* An action as seen from a widget, or with no action the widget itself. */
typedef struct
{
  const char *label;
  GtkWidget *widget;
  const char *action;
  const GVariantType *type; /* of a parameter to make up */
  GVariant *target;         /* or the one to give, owned */
} Offer;

TestControls *
test_controls_new (GPtrArray *words, GPtrArray *paths)
{
  TestControls controls = { words, paths, g_ptr_array_new (), g_hash_table_new (NULL, NULL),
                            g_hash_table_new (NULL, NULL) };

  g_ptr_array_add (controls.targets, (gpointer) "");
  return g_memdup2 (&controls, sizeof controls);
}

void
test_controls_free (TestControls *controls)
{
  g_ptr_array_unref (controls->targets);
  g_hash_table_unref (controls->actions);
  g_hash_table_unref (controls->widgets);
  g_free (controls);
}

static void
collect_widgets (GtkWidget *widget, GPtrArray *widgets)
{
  if (!gtk_widget_get_mapped (widget) || GTK_IS_EMOJI_CHOOSER (widget))
    return;
  g_ptr_array_add (widgets, widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    collect_widgets (child, widgets);
}

GPtrArray *
test_controls_list_widgets (gpointer root)
{
  GPtrArray *widgets = g_ptr_array_new ();

  collect_widgets (root, widgets);
  return widgets;
}

static void
offer_clear (gpointer data)
{
  g_clear_pointer (&((Offer *) data)->target, g_variant_unref);
}

static GArray *
offers_new (void)
{
  GArray *offers = g_array_new (FALSE, FALSE, sizeof (Offer));

  g_array_set_clear_func (offers, offer_clear);
  return offers;
}

/* The least tried of a few, or any that is untried. */
static const Offer *
choose (GArray *offers, GHashTable *counts, GRand *rand)
{
  const Offer *best = NULL;
  guint least = G_MAXUINT, start = g_rand_int (rand) >> 1;

  for (guint i = 0; i < offers->len; i++)
    {
      guint at = i < 2 ? g_rand_int (rand) : start + i;
      const Offer *offer = &g_array_index (offers, Offer, at % offers->len);
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, offer->label));

      g_hash_table_insert (counts, (gpointer) offer->label, GUINT_TO_POINTER (count));
      if (count < least && (i < 2 || count == 0))
        {
          best = offer;
          least = count;
        }
    }
  if (best != NULL)
    g_hash_table_insert (counts, (gpointer) best->label, GUINT_TO_POINTER (least + 1));
  return best;
}

static const char *
make_text (TestControls *controls, GRand *rand)
{
  GPtrArray *lists[] = { controls->words, controls->words, controls->paths, controls->paths,
                         controls->targets },
            *list = test_pick_from (rand, lists);

  return test_pick (rand, list);
}

static GVariant *
make_value (TestControls *controls, const GVariantType *type, GRand *rand)
{
  static const gint32 edges[] = { -1, G_MININT32, G_MAXINT32, 256, 65536 };
  static const double odd[] = { -1, 0, 1e-300, 1e300, -1e300, INFINITY, NAN };
  gboolean is_odd = test_one_in (rand, 5);
  gint32 number = is_odd ? test_pick_from (rand, edges)
                         : g_rand_int_range (rand, 0, g_rand_boolean (rand) ? 6 : 200);
  GVariantBuilder builder;

  switch (*g_variant_type_peek_string (type))
    {
    case 'b':
      return g_variant_new_boolean (g_rand_boolean (rand));
    case 'i':
      return g_variant_new_int32 (number);
    case 'u':
      return g_variant_new_uint32 (number);
    case 'q':
      return g_variant_new_uint16 (number);
    case 'x':
      return g_variant_new_int64 (number);
    case 't':
      return g_variant_new_uint64 (number);
    case 'd':
      return g_variant_new_double (is_odd ? test_pick_from (rand, odd)
                                          : number * g_rand_double (rand));
    case 's':
      return g_variant_new_string (make_text (controls, rand));
    case 'v':
      return g_variant_new_variant (make_value (
          controls, g_rand_boolean (rand) ? G_VARIANT_TYPE_STRING : G_VARIANT_TYPE_DOUBLE, rand));
    case '(':
      g_variant_builder_init (&builder, type);
      for (const GVariantType *item = g_variant_type_first (type); item != NULL;
           item = g_variant_type_next (item))
        g_variant_builder_add_value (&builder, make_value (controls, item, rand));
      return g_variant_builder_end (&builder);
    default:
      g_error ("Teach this to make a value of the type %s", g_variant_type_dup_string (type));
    }
}

static void
offer_action (GArray *offers, GtkWidget *widget, const char *action, const GVariantType *type)
{
  const char *name = g_intern_string (action);

  g_array_append_vals (offers, &(Offer){ name, widget, name, type }, 1);
}

static void
offer_group (GArray *offers, GtkWidget *window, const char *prefix, gpointer group)
{
  g_auto (GStrv) names = g_action_group_list_actions (group);

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *name = g_strconcat (prefix, names[i], NULL);

      if (g_action_group_get_action_enabled (group, names[i]))
        offer_action (offers, window, name,
                      g_action_group_get_action_parameter_type (group, names[i]));
    }
}

static void
offer_class (GArray *offers, GtkWidget *widget)
{
  GType owner;
  const char *name, *property;
  const GVariantType *type;

  for (guint i = 0; gtk_widget_class_query_action (GTK_WIDGET_GET_CLASS (widget), i, &owner, &name,
                                                   &type, &property);
       i++)
    if (g_str_has_prefix (g_type_name (owner), "Wg"))
      offer_action (offers, widget, name, type);
}

/* Takes ownership of `target`, which may be NULL. */
static void
offer_target (
    TestControls *controls, GArray *offers, GtkWidget *widget, const char *action, GVariant *target)
{
  g_autofree char *label = g_action_print_detailed_name (action, target);
  const char *text = target != NULL && g_variant_is_of_type (target, G_VARIANT_TYPE_STRING)
                         ? g_intern_string (g_variant_get_string (target, NULL))
                         : NULL;

  if (text != NULL && !g_ptr_array_find (controls->targets, text, NULL))
    g_ptr_array_add (controls->targets, (gpointer) text);
  g_array_append_vals (
      offers, &(Offer){ g_intern_string (label), widget, g_intern_string (action), NULL, target },
      1);
}

static void
offer_menu (TestControls *controls, GArray *offers, GtkWidget *button, GMenuModel *menu)
{
  for (int i = 0; menu != NULL && i < g_menu_model_get_n_items (menu); i++)
    {
      g_autoptr (GMenuModel) inner =
          g_menu_model_get_item_link (menu, i, G_MENU_LINK_SECTION)
              ?: g_menu_model_get_item_link (menu, i, G_MENU_LINK_SUBMENU);
      g_autofree char *action = NULL;

      offer_menu (controls, offers, button, inner);
      if (g_menu_model_get_item_attribute (menu, i, G_MENU_ATTRIBUTE_ACTION, "s", &action))
        offer_target (
            controls, offers, button, action,
            g_menu_model_get_item_attribute_value (menu, i, G_MENU_ATTRIBUTE_TARGET, NULL));
    }
}

gboolean
test_controls_act (TestControls *controls, GtkWindow *window, GRand *rand)
{
  g_autoptr (GPtrArray) widgets = test_controls_list_widgets (window);
  g_autoptr (GArray) offers = offers_new ();

  if (G_IS_ACTION_GROUP (window))
    {
      offer_group (offers, GTK_WIDGET (window), "win.", window);
      offer_group (offers, GTK_WIDGET (window), "app.", gtk_window_get_application (window));
    }
  for (guint i = 0; i < widgets->len; i++)
    {
      gpointer widget = widgets->pdata[i];
      GVariant *target =
          GTK_IS_ACTIONABLE (widget) ? gtk_actionable_get_action_target_value (widget) : NULL;

      offer_class (offers, widget);
      if (GTK_IS_MENU_BUTTON (widget))
        offer_menu (controls, offers, widget, gtk_menu_button_get_menu_model (widget));
      else if (GTK_IS_POPOVER_MENU (widget))
        offer_menu (controls, offers, widget, gtk_popover_menu_get_menu_model (widget));
      else if (target != NULL && gtk_actionable_get_action_name (widget) != NULL)
        offer_target (controls, offers, widget, gtk_actionable_get_action_name (widget),
                      g_variant_ref (target));
    }

  const Offer *offer = choose (offers, controls->actions, rand);
  if (offer == NULL)
    return FALSE;

  g_autoptr (GVariant) value = offer->type != NULL
                                   ? g_variant_ref_sink (make_value (controls, offer->type, rand))
                               : offer->target != NULL ? g_variant_ref (offer->target)
                                                       : NULL;
  g_autofree char *deed = g_action_print_detailed_name (offer->action, value);
  g_test_message ("%s", deed);
  gtk_widget_activate_action_variant (offer->widget, offer->action, value);
  return GPOINTER_TO_UINT (g_hash_table_lookup (controls->actions, offer->label)) == 1;
}

guint
test_controls_count_actions (TestControls *controls, guint *n_untried)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                         tried = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GHashTableIter iter;
  gpointer label, count;

  /* By name, whatever value a menu gave. */
  g_hash_table_iter_init (&iter, controls->actions);
  while (g_hash_table_iter_next (&iter, &label, &count))
    {
      g_hash_table_add (seen, g_strndup (label, strcspn (label, ":(")));
      if (count != NULL)
        g_hash_table_add (tried, g_strndup (label, strcspn (label, ":(")));
    }
  *n_untried = g_hash_table_size (seen) - g_hash_table_size (tried);
  return g_hash_table_size (seen);
}

static void
slide (GtkAdjustment *adjustment, GRand *rand)
{
  double part = CLAMP (g_rand_double (rand) * 1.4 - 0.2, 0, 1);

  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_lower (adjustment) * (1 - part) +
                                            gtk_adjustment_get_upper (adjustment) * part);
}

static guint
pick_position (gpointer model, GRand *rand)
{
  guint count = model != NULL ? g_list_model_get_n_items (model) : 0;

  return count > 0 ? g_rand_int (rand) % count : GTK_INVALID_LIST_POSITION;
}

static void
work_list (GtkWidget *list, GRand *rand)
{
  g_autoptr (GtkSelectionModel) model = NULL;

  g_object_get (list, "model", &model, NULL);
  guint position = pick_position (model, rand);
  if (position == GTK_INVALID_LIST_POSITION)
    return;
  /* Now and then as with Ctrl or Shift, which mark several rows. */
  int modifier = g_rand_int_range (rand, 0, 6);
  gtk_widget_activate_action (list, "list.select-item", "(ubb)", position, modifier == 0,
                              modifier == 1);
  if (test_one_in (rand, 3) && position < g_list_model_get_n_items (G_LIST_MODEL (model)))
    gtk_widget_activate_action (list, "list.activate-item", "u", position);
}

/* Not if it is scrolled away or has yet to be laid out: GTK could not place its popover. */
static gboolean
is_in_reach (GtkWidget *widget)
{
  GtkWidget *native = GTK_WIDGET (gtk_widget_get_native (widget));
  graphene_rect_t bounds, room = GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (native),
                                                     gtk_widget_get_height (native));

  return gtk_widget_get_width (widget) > 0 && gtk_widget_compute_bounds (widget, native, &bounds) &&
         graphene_rect_intersection (&room, &bounds, NULL);
}

static gboolean
is_control (GtkWidget *widget)
{
  const GType types[] = { GTK_TYPE_BUTTON,   GTK_TYPE_CHECK_BUTTON,    GTK_TYPE_SWITCH,
                          GTK_TYPE_EXPANDER, GTK_TYPE_TREE_EXPANDER,   GTK_TYPE_LIST_BOX_ROW,
                          GTK_TYPE_RANGE,    GTK_TYPE_SPIN_BUTTON,     GTK_TYPE_DROP_DOWN,
                          GTK_TYPE_TEXT,     GTK_TYPE_SCROLLED_WINDOW, GTK_TYPE_LIST_BASE,
                          GTK_TYPE_POPOVER };

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    if (G_TYPE_CHECK_INSTANCE_TYPE (widget, types[i]))
      return gtk_widget_is_sensitive (widget) && !GTK_IS_LINK_BUTTON (widget) &&
             is_in_reach (widget);
  return FALSE;
}

static void
work (TestControls *controls, gpointer widget, GRand *rand)
{
  if (GTK_IS_BUTTON (widget))
    g_signal_emit_by_name (widget, "clicked");
  else if (GTK_IS_RANGE (widget))
    slide (gtk_range_get_adjustment (widget), rand);
  else if (GTK_IS_SPIN_BUTTON (widget))
    slide (gtk_spin_button_get_adjustment (widget), rand);
  else if (GTK_IS_SCROLLED_WINDOW (widget))
    slide (gtk_scrolled_window_get_vadjustment (widget), rand);
  else if (GTK_IS_DROP_DOWN (widget))
    gtk_drop_down_set_selected (widget, pick_position (gtk_drop_down_get_model (widget), rand));
  else if (GTK_IS_TREE_EXPANDER (widget))
    gtk_widget_activate_action (widget, "listitem.toggle-expand", NULL);
  else if (GTK_IS_LIST_BASE (widget))
    work_list (widget, rand);
  else if (GTK_IS_POPOVER (widget))
    gtk_popover_popdown (widget);
  else if (!GTK_IS_TEXT (widget))
    gtk_widget_activate (widget);
  else
    {
      gtk_editable_set_text (widget, make_text (controls, rand));
      if (g_rand_boolean (rand))
        gtk_widget_activate (widget);
    }
}

/* Its type, and the nearest name from a template, so that a list's rows count as one control. */
static const char *
name_widget (GtkWidget *widget)
{
  const char *action = GTK_IS_ACTIONABLE (widget)
                           ? gtk_actionable_get_action_name (GTK_ACTIONABLE (widget))
                           : NULL,
             *name = NULL;
  GtkWidget *owner = widget;

  for (; gtk_widget_get_parent (owner) != NULL &&
         !g_str_has_prefix (G_OBJECT_TYPE_NAME (owner), "Wg");
       owner = gtk_widget_get_parent (owner))
    if (name == NULL && gtk_buildable_get_buildable_id (GTK_BUILDABLE (owner)) != NULL &&
        gtk_buildable_get_buildable_id (GTK_BUILDABLE (owner))[0] != '_')
      name = gtk_buildable_get_buildable_id (GTK_BUILDABLE (owner));

  g_autofree char *label = g_strjoin (" ", G_OBJECT_TYPE_NAME (owner), G_OBJECT_TYPE_NAME (widget),
                                      name ?: "", action, NULL);
  return g_intern_string (label);
}

void
test_controls_work (TestControls *controls, GtkWindow *window, GRand *rand)
{
  g_autoptr (GPtrArray) widgets = test_controls_list_widgets (window);
  g_autoptr (GArray) offers = offers_new ();

  for (guint i = 0; i < widgets->len; i++)
    if (is_control (widgets->pdata[i]))
      g_array_append_vals (offers, &(Offer){ name_widget (widgets->pdata[i]), widgets->pdata[i] },
                           1);

  const Offer *offer = choose (offers, controls->widgets, rand);
  if (offer == NULL)
    return;

  g_autoptr (GtkWidget) widget = g_object_ref (offer->widget);
  g_test_message ("%s", offer->label);
  work (controls, widget, rand);
}
