/* SPDX-License-Identifier: MIT */

#include "pierre-system-graph-private.h"

#include "base/pierre-i18n-private.h"
#include "pierre-tick-runner.h"

/* There is a node for the name of each system, and for each name in a constraint. A constraint is
 * an edge from the name that runs first, and counts only while both its names have a system. */
typedef struct _Node Node;

struct _Node
{
  char *name;
  GPtrArray *successors;
  guint n_predecessors;

  PierreSystem *system; /* nullable */
  GHashTable *lapsed;   /* names in the system's constraints that have been removed */

  guint64 last_search; /* scratch space of is_on_cycle() */
  guint rank;          /* and of sort(): its place in the order added */
  guint n_blockers;    /* its predecessors that are not yet placed */
  Node *blocker;       /* and of check_no_cycle(): the first of those */
};

struct _PierreSystemGraph
{
  GHashTable *by_name;
  GPtrArray *added; /* the nodes that have a system, in the order added */
  guint64 n_searches;

  /* NULL until it is next asked for. It is never changed, so a tick that holds it sees no change. */
  GPtrArray *order;
};

typedef void (*ConstraintFunc) (Node *first, Node *second);

static void
node_free (gpointer data)
{
  Node *node = data;

  g_clear_object (&node->system);
  g_hash_table_unref (node->lapsed);
  g_ptr_array_unref (node->successors);
  g_free (node->name);
  g_free (node);
}

static Node *
ensure_node (PierreSystemGraph *self, const char *name)
{
  Node *node = g_hash_table_lookup (self->by_name, name);

  if (node == NULL)
    {
      node = g_new0 (Node, 1);
      node->name = g_strdup (name);
      node->successors = g_ptr_array_new ();
      node->lapsed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
      g_hash_table_insert (self->by_name, node->name, node);
    }

  return node;
}

static void
drop_node_if_unused (PierreSystemGraph *self, const char *name)
{
  Node *node = g_hash_table_lookup (self->by_name, name);

  if (node != NULL && node->system == NULL && node->successors->len + node->n_predecessors == 0)
    g_hash_table_remove (self->by_name, name);
}

static Node *
find_added (PierreSystemGraph *self, const char *name)
{
  Node *node = g_hash_table_lookup (self->by_name, name);

  return node != NULL && node->system != NULL ? node : NULL;
}

static void
foreach_constraint (PierreSystemGraph *self, Node *node, ConstraintFunc func)
{
  for (const char *const *name = pierre_system_get_run_after (node->system); *name != NULL; name++)
    func (ensure_node (self, *name), node);

  for (const char *const *name = pierre_system_get_run_before (node->system); *name != NULL; name++)
    func (node, ensure_node (self, *name));
}

static void
link_nodes (Node *first, Node *second)
{
  g_ptr_array_add (first->successors, second);
  second->n_predecessors++;
}

static void
unlink_nodes (Node *first, Node *second)
{
  g_ptr_array_remove_fast (first->successors, second);
  second->n_predecessors--;
}

static Node *
attach (PierreSystemGraph *self, PierreSystem *system)
{
  Node *node = ensure_node (self, pierre_system_get_name (system));

  node->system = g_object_ref (system);
  g_ptr_array_add (self->added, node);
  foreach_constraint (self, node, link_nodes);

  return node;
}

/* The system is let go last, when the graph is whole again. */
static void
detach (PierreSystemGraph *self, Node *node)
{
  g_autoptr (PierreSystem) system = NULL;

  foreach_constraint (self, node, unlink_nodes);
  g_ptr_array_remove (self->added, node);
  g_hash_table_remove_all (node->lapsed);
  system = g_steal_pointer (&node->system);

  drop_node_if_unused (self, pierre_system_get_name (system));

  for (const char *const *name = pierre_system_get_run_after (system); *name != NULL; name++)
    drop_node_if_unused (self, *name);

  for (const char *const *name = pierre_system_get_run_before (system); *name != NULL; name++)
    drop_node_if_unused (self, *name);

  g_clear_pointer (&self->order, g_ptr_array_unref);
}

static gboolean
is_on_cycle (PierreSystemGraph *self, Node *start)
{
  g_autoptr (GPtrArray) reached = g_ptr_array_new ();

  self->n_searches++;
  g_ptr_array_add (reached, start);

  for (guint i = 0; i < reached->len; i++)
    {
      Node *node = g_ptr_array_index (reached, i);

      for (guint j = 0; j < node->successors->len; j++)
        {
          Node *next = g_ptr_array_index (node->successors, j);

          if (next == start)
            return TRUE;

          if (next->system != NULL && next->last_search != self->n_searches)
            g_ptr_array_add (reached, next);

          next->last_search = self->n_searches;
        }
    }

  return FALSE;
}

static void
count_blocker (Node *first, Node *second)
{
  if (first->system != NULL && second->system != NULL)
    second->n_blockers++;
}

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  const Node *first = a, *second = b;

  return (first->rank > second->rank) - (first->rank < second->rank);
}

/* Returns the nodes that wait for nothing, by rank. */
static GTree *
begin_sort (PierreSystemGraph *self)
{
  GTree *ready = g_tree_new (compare_ranks);

  for (guint i = 0; i < self->added->len; i++)
    {
      Node *node = g_ptr_array_index (self->added, i);

      node->rank = i;
      node->n_blockers = 0;
      node->blocker = NULL;
    }

  for (guint i = 0; i < self->added->len; i++)
    foreach_constraint (self, g_ptr_array_index (self->added, i), count_blocker);

  for (guint i = 0; i < self->added->len; i++)
    {
      Node *node = g_ptr_array_index (self->added, i);

      if (node->n_blockers == 0)
        g_tree_insert (ready, node, NULL);
    }

  return ready;
}

/* The next system is always the earliest added whose predecessors have all been placed. Those on
 * a cycle or after one are left out, and still have blockers. */
static GPtrArray *
sort (PierreSystemGraph *self)
{
  GPtrArray *order = g_ptr_array_new_full (self->added->len, g_object_unref);
  g_autoptr (GTree) ready = begin_sort (self);

  while (g_tree_nnodes (ready) > 0)
    {
      Node *node = g_tree_node_key (g_tree_node_first (ready));

      g_tree_remove (ready, node);
      g_ptr_array_add (order, g_object_ref (node->system));

      for (guint i = 0; i < node->successors->len; i++)
        {
          Node *next = g_ptr_array_index (node->successors, i);

          if (next->system != NULL && --next->n_blockers == 0)
            g_tree_insert (ready, next, NULL);
        }
    }

  return order;
}

static void
note_blocker (Node *first, Node *second)
{
  if (first->system != NULL && first->n_blockers > 0 && second->blocker == NULL)
    second->blocker = first;
}

/* There was no cycle before, so any that there is goes through @new_node. Every node that a sort
 * leaves out waits for another, so walking back leads into it. */
static gboolean
check_no_cycle (PierreSystemGraph *self, Node *new_node, GError **error)
{
  g_autoptr (GString) path = NULL;
  Node *start = g_ptr_array_index (self->added, 0);
  Node *node;

  if (!is_on_cycle (self, new_node))
    return TRUE;

  g_ptr_array_unref (sort (self));

  for (guint i = 0; i < self->added->len; i++)
    foreach_constraint (self, g_ptr_array_index (self->added, i), note_blocker);

  while (start->n_blockers == 0)
    start = g_ptr_array_index (self->added, start->rank + 1);

  for (guint i = 0; i < self->added->len; i++)
    start = start->blocker;

  path = g_string_new (start->name);
  node = start;

  do
    {
      node = node->blocker;
      g_string_prepend (g_string_prepend (path, " → "), node->name);
    }
  while (node != start);

  g_set_error (error, PIERRE_RUNNER_ERROR, PIERRE_RUNNER_ERROR_CYCLE,
               _("These systems would each have to run before the next: %s"), path->str);
  return FALSE;
}

static gboolean
check_name_list (PierreSystemGraph *self, Node *node, const char *const *names, GError **error)
{
  for (; *names != NULL; names++)
    if (find_added (self, *names) == NULL && !g_hash_table_contains (node->lapsed, *names))
      {
        g_set_error (error, PIERRE_RUNNER_ERROR, PIERRE_RUNNER_ERROR_UNKNOWN_NAME,
                     _("The system “%s” is ordered against “%s”, which has not been added"),
                        node->name, *names);
        return FALSE;
      }

  return TRUE;
}

static gboolean
check_names_of (PierreSystemGraph *self, Node *node, GError **error)
{
  return check_name_list (self, node, pierre_system_get_run_after (node->system), error) &&
         check_name_list (self, node, pierre_system_get_run_before (node->system), error);
}

PierreSystemGraph *
pierre_system_graph_new (void)
{
  PierreSystemGraph *self = g_new0 (PierreSystemGraph, 1);

  self->by_name = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, node_free);
  self->added = g_ptr_array_new ();

  return self;
}

void
pierre_system_graph_free (PierreSystemGraph *self)
{
  g_clear_pointer (&self->order, g_ptr_array_unref);
  g_ptr_array_unref (self->added);
  g_hash_table_unref (self->by_name);
  g_free (self);
}

gboolean
pierre_system_graph_check_names (PierreSystemGraph *self, GError **error)
{
  for (guint i = 0; i < self->added->len; i++)
    if (!check_names_of (self, g_ptr_array_index (self->added, i), error))
      return FALSE;

  return TRUE;
}

gboolean
pierre_system_graph_add (PierreSystemGraph *self,
                         PierreSystem *system,
                         gboolean check_names,
                         GError **error)
{
  const char *name = pierre_system_get_name (system);
  Node *node;

  if (find_added (self, name) != NULL)
    {
      g_set_error (error, PIERRE_RUNNER_ERROR, PIERRE_RUNNER_ERROR_DUPLICATE_NAME,
                   _("There is already a system named “%s”"), name);
      return FALSE;
    }

  node = attach (self, system);

  if ((check_names && !check_names_of (self, node, error)) || !check_no_cycle (self, node, error))
    {
      detach (self, node);
      return FALSE;
    }

  g_clear_pointer (&self->order, g_ptr_array_unref);
  return TRUE;
}

gboolean
pierre_system_graph_remove (PierreSystemGraph *self, const char *name)
{
  Node *removed = find_added (self, name);

  if (removed == NULL)
    return FALSE;

  for (guint i = 0; i < self->added->len; i++)
    {
      Node *node = g_ptr_array_index (self->added, i);

      if (g_strv_contains (pierre_system_get_run_after (node->system), name) ||
          g_strv_contains (pierre_system_get_run_before (node->system), name))
        g_hash_table_add (node->lapsed, g_strdup (name));
    }

  detach (self, removed);

  return TRUE;
}

GPtrArray *
pierre_system_graph_get_order (PierreSystemGraph *self)
{
  if (self->order == NULL)
    self->order = sort (self);

  return self->order;
}
