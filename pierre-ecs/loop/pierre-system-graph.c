/* SPDX-License-Identifier: MIT */

#include "pierre-system-graph-private.h"

#include "pierre-i18n-private.h"
#include "pierre-tick-runner.h"

typedef struct
{
  PierreSystem *system;
  const char *name;
  GHashTable *lapsed; /* names in its constraints that have been removed */

  /* Scratch space of sort(). */
  GPtrArray *predecessors;
  gboolean placed;
} Node;

struct _PierreSystemGraph
{
  GPtrArray *nodes; /* in the order added */
  GHashTable *by_name;

  /* Replaced and never changed, so a tick that holds it sees no change. */
  GPtrArray *order;
};

static Node *
node_new (PierreSystem *system)
{
  Node *node = g_new0 (Node, 1);

  node->system = g_object_ref (system);
  node->name = pierre_system_get_name (system);
  node->lapsed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  node->predecessors = g_ptr_array_new ();

  return node;
}

static void
node_free (gpointer data)
{
  Node *node = data;

  g_ptr_array_unref (node->predecessors);
  g_hash_table_unref (node->lapsed);
  g_object_unref (node->system);
  g_free (node);
}

static void
link_nodes (Node *first, Node *second)
{
  if (first != NULL && second != NULL)
    g_ptr_array_add (second->predecessors, first);
}

static void
find_predecessors (PierreSystemGraph *self)
{
  for (guint i = 0; i < self->nodes->len; i++)
    {
      Node *node = g_ptr_array_index (self->nodes, i);

      g_ptr_array_set_size (node->predecessors, 0);
      node->placed = FALSE;
    }

  for (guint i = 0; i < self->nodes->len; i++)
    {
      Node *node = g_ptr_array_index (self->nodes, i);

      for (const char *const *name = pierre_system_get_run_after (node->system); *name != NULL;
           name++)
        link_nodes (g_hash_table_lookup (self->by_name, *name), node);

      for (const char *const *name = pierre_system_get_run_before (node->system); *name != NULL;
           name++)
        link_nodes (node, g_hash_table_lookup (self->by_name, *name));
    }
}

static Node *
find_unplaced (GPtrArray *nodes)
{
  for (guint i = 0; i < nodes->len; i++)
    if (!((Node *) g_ptr_array_index (nodes, i))->placed)
      return g_ptr_array_index (nodes, i);

  return NULL;
}

/* The earliest added whose predecessors have all been placed. */
static Node *
find_next (PierreSystemGraph *self)
{
  for (guint i = 0; i < self->nodes->len; i++)
    {
      Node *node = g_ptr_array_index (self->nodes, i);

      if (!node->placed && find_unplaced (node->predecessors) == NULL)
        return node;
    }

  return NULL;
}

/* Every unplaced node waits for another, so walking back from one leads into a cycle. */
static void
report_cycle (PierreSystemGraph *self, GError **error)
{
  Node *start = find_unplaced (self->nodes);
  Node *node;
  g_autoptr (GString) path = NULL;

  for (guint i = 0; i < self->nodes->len; i++)
    start = find_unplaced (start->predecessors);

  path = g_string_new (start->name);
  node = start;

  do
    {
      node = find_unplaced (node->predecessors);
      g_string_prepend (g_string_prepend (path, " → "), node->name);
    }
  while (node != start);

  g_set_error (error, PIERRE_RUNNER_ERROR, PIERRE_RUNNER_ERROR_CYCLE,
               _("These systems would each have to run before the next: %s"), path->str);
}

static gboolean
sort (PierreSystemGraph *self, GError **error)
{
  g_autoptr (GPtrArray) order = g_ptr_array_new_with_free_func (g_object_unref);
  GPtrArray *old_order = self->order;

  find_predecessors (self);

  for (Node *node = find_next (self); node != NULL; node = find_next (self))
    {
      node->placed = TRUE;
      g_ptr_array_add (order, g_object_ref (node->system));
    }

  if (order->len < self->nodes->len)
    {
      report_cycle (self, error);
      return FALSE;
    }

  self->order = g_steal_pointer (&order);
  g_ptr_array_unref (old_order);

  return TRUE;
}

static gboolean
check_name_list (PierreSystemGraph *self, Node *node, const char *const *names, GError **error)
{
  for (; *names != NULL; names++)
    if (!g_hash_table_contains (self->by_name, *names) &&
        !g_hash_table_contains (node->lapsed, *names))
      {
        g_set_error (error, PIERRE_RUNNER_ERROR, PIERRE_RUNNER_ERROR_UNKNOWN_NAME,
                     _("The system “%s” is ordered against “%s”, which has not been added"),
                        node->name, *names);
        return FALSE;
      }

  return TRUE;
}

PierreSystemGraph *
pierre_system_graph_new (void)
{
  PierreSystemGraph *self = g_new0 (PierreSystemGraph, 1);

  self->nodes = g_ptr_array_new_with_free_func (node_free);
  self->by_name = g_hash_table_new (g_str_hash, g_str_equal);
  self->order = g_ptr_array_new ();

  return self;
}

void
pierre_system_graph_free (PierreSystemGraph *self)
{
  g_hash_table_unref (self->by_name);
  g_ptr_array_unref (self->nodes);
  g_ptr_array_unref (self->order);
  g_free (self);
}

gboolean
pierre_system_graph_check_names (PierreSystemGraph *self, GError **error)
{
  for (guint i = 0; i < self->nodes->len; i++)
    {
      Node *node = g_ptr_array_index (self->nodes, i);

      if (!check_name_list (self, node, pierre_system_get_run_after (node->system), error) ||
          !check_name_list (self, node, pierre_system_get_run_before (node->system), error))
        return FALSE;
    }

  return TRUE;
}

static void
drop_node (PierreSystemGraph *self, Node *node)
{
  g_hash_table_remove (self->by_name, node->name);
  g_ptr_array_remove (self->nodes, node);
}

gboolean
pierre_system_graph_add (PierreSystemGraph *self,
                         PierreSystem *system,
                         gboolean check_names,
                         GError **error)
{
  const char *name = pierre_system_get_name (system);
  Node *node;

  if (g_hash_table_contains (self->by_name, name))
    {
      g_set_error (error, PIERRE_RUNNER_ERROR, PIERRE_RUNNER_ERROR_DUPLICATE_NAME,
                   _("There is already a system named “%s”"), name);
      return FALSE;
    }

  node = node_new (system);
  g_ptr_array_add (self->nodes, node);
  g_hash_table_insert (self->by_name, (gpointer) name, node);

  if ((!check_names || pierre_system_graph_check_names (self, error)) && sort (self, error))
    return TRUE;

  drop_node (self, node);
  return FALSE;
}

gboolean
pierre_system_graph_remove (PierreSystemGraph *self, const char *name)
{
  Node *removed = g_hash_table_lookup (self->by_name, name);

  if (removed == NULL)
    return FALSE;

  for (guint i = 0; i < self->nodes->len; i++)
    {
      Node *node = g_ptr_array_index (self->nodes, i);

      if (g_strv_contains (pierre_system_get_run_after (node->system), name) ||
          g_strv_contains (pierre_system_get_run_before (node->system), name))
        g_hash_table_add (node->lapsed, g_strdup (name));
    }

  /* The old order keeps the system alive until the graph is whole again. */
  drop_node (self, removed);

  return sort (self, NULL);
}

GPtrArray *
pierre_system_graph_get_order (PierreSystemGraph *self)
{
  return self->order;
}
