/* SPDX-License-Identifier: MIT */

/* Changing bytes mostly breaks a variant's framing, which tests the type checks and little else.
 * So most mutations change one value, at any depth, and keep its type; or they add a key that some
 * sample has, or rearrange a list. */

/* NOLINTBEGIN(misc-no-recursion): GVariant limits the depth of a value */

#include <float.h>
#include <math.h>
#include <string.h>

#include "input.h"

size_t LLVMFuzzerMutate (guint8 *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator (guint8 *data, size_t size, size_t max_size, unsigned int seed);

#define PICK(rand, array) ((array)[g_rand_int_range ((rand), 0, G_N_ELEMENTS (array))])

static gboolean
one_in (GRand *rand, int n)
{
  return g_rand_int_range (rand, 0, n) == 0;
}

static double
mutate_double (GRand *rand, double value)
{
  static const double edges[] = { 0,    DBL_TRUE_MIN, 1e-9,       1e-6, 2e-6, 0.001, 0.5,  1,
                                  5,    20,           1000. / 60, 1000, 1e4,  1e12,  2e12, 1e15,
                                  1e18, 1e300,        INFINITY,   NAN };

  switch (g_rand_int_range (rand, 0, 6))
    {
    case 0:
      return -PICK (rand, edges);
    case 1:
      return nextafter (value, g_rand_boolean (rand) ? INFINITY : -INFINITY);
    case 2:
      return value * g_rand_double_range (rand, 0, 4);
    default:
      return PICK (rand, edges);
    }
}

/* Mostly a word that can stand in the same place. */
static const char *
mutate_word (GRand *rand, const char *word)
{
  static const char *const families[][9] = {
    { "reset", "cooldown" },
    { "new", "between", "counting", "ready" },
    { "catch-up", "skip", "delay" },
    { "unasked", "open", "closed" },
    { "once", "repeating", "loop", "alternate" },
    { "no", "forwards", "backwards" },
    { "linear", "in-quad", "out-back", "in-out-elastic", "in-expo", "out-bounce" },
    { "pending", "newest", "older" },
    { "source", "advance", "run-for", "step-once" },
    { "spawner", "timer", "timer-set", "playback", "tween", "sequence", "spring", "timeline" },
    { "", "wave", "fuse", "boss", "enemies", "world" },
  };
  const char *const *family = PICK (rand, families);

  for (guint i = 0; i < G_N_ELEMENTS (families); i++)
    if (g_strv_contains (families[i], word) && !one_in (rand, 10))
      family = families[i];

  return family[g_rand_int_range (rand, 0, (int) g_strv_length ((char **) family))];
}

static const SampleEntry *
pick_entry (GRand *rand)
{
  const GArray *entries = get_sample_entries ();

  return &g_array_index (entries, SampleEntry, g_rand_int_range (rand, 0, (int) entries->len));
}

static GVariant *
mutate_basic (GRand *rand, GVariant *value)
{
  static const guint64 counts[] = {
    0,
    1,
    2,
    3,
    12,
    64,
    65,
    10000,
    G_MAXUINT32 - 1,
    G_MAXUINT32,
    G_MAXINT64 - 1,
    G_MAXINT64,
    G_MAXUINT64 - 1,
    G_MAXUINT64,
  };

  switch (g_variant_classify (value))
    {
    case G_VARIANT_CLASS_BOOLEAN:
      return g_variant_new_boolean (!g_variant_get_boolean (value));
    case G_VARIANT_CLASS_UINT16:
      return g_variant_new_uint16 ((guint16) PICK (rand, counts));
    case G_VARIANT_CLASS_UINT32:
      return g_variant_new_uint32 ((guint32) PICK (rand, counts));
    case G_VARIANT_CLASS_INT64:
      return g_variant_new_int64 ((gint64) PICK (rand, counts));
    case G_VARIANT_CLASS_UINT64:
      return g_variant_new_uint64 (PICK (rand, counts));
    case G_VARIANT_CLASS_DOUBLE:
      return g_variant_new_double (mutate_double (rand, g_variant_get_double (value)));
    case G_VARIANT_CLASS_STRING:
      return g_variant_new_string (mutate_word (rand, g_variant_get_string (value, NULL)));
    default:
      return value;
    }
}

static GVariant *mutate (GRand *rand, GVariant *value);

static void
mutate_child (GRand *rand, GPtrArray *children, guint index)
{
  g_autoptr (GVariant) child = children->pdata[index];

  children->pdata[index] = mutate (rand, child);
}

/* The first of two equal keys counts, so this also serves to change a key to another type. */
static void
add_key (GRand *rand, GPtrArray *children)
{
  const SampleEntry *entry = pick_entry (rand);

  g_ptr_array_insert (children, 0,
                      g_variant_ref_sink (g_variant_new ("{sv}", entry->key, entry->value)));

  if (g_rand_boolean (rand))
    mutate_child (rand, children, 0);
}

/* A long child is likelier, or a list of members would seldom be reached. */
static guint
pick_child (GRand *rand, GPtrArray *children)
{
  guint chosen = 0;
  double total = 0;

  for (guint i = 0; i < children->len; i++)
    {
      double weight = 8.0 + (double) g_variant_get_size (children->pdata[i]);

      total += weight;

      if (g_rand_double (rand) * total < weight)
        chosen = i;
    }

  return chosen;
}

static void
mutate_list (GRand *rand, GPtrArray *children)
{
  guint from = g_rand_int_range (rand, 0, (int) children->len);
  int to = g_rand_int_range (rand, 0, (int) children->len);

  switch (g_rand_int_range (rand, 0, 20))
    {
    case 0:
      g_ptr_array_remove_index (children, from);
      break;
    case 1:
      g_ptr_array_insert (children, to, g_variant_ref (children->pdata[from]));
      mutate_child (rand, children, to);
      break;
    case 2:
      g_ptr_array_insert (children, to, g_ptr_array_steal_index (children, from));
      break;
    default:
      mutate_child (rand, children, pick_child (rand, children));
    }
}

static GVariant *
mutate_container (GRand *rand, GVariant *value)
{
  g_autoptr (GPtrArray) children =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
  GVariantBuilder builder;

  for (gsize i = 0; i < g_variant_n_children (value); i++)
    g_ptr_array_add (children, g_variant_get_child_value (value, i));

  if (g_variant_is_of_type (value, G_VARIANT_TYPE_VARDICT) && one_in (rand, 4))
    add_key (rand, children);
  else if (g_variant_is_of_type (value, G_VARIANT_TYPE_DICT_ENTRY))
    mutate_child (rand, children, 1);
  else if (g_variant_is_of_type (value, G_VARIANT_TYPE_ARRAY) && children->len > 0)
    mutate_list (rand, children);
  else if (children->len > 0)
    mutate_child (rand, children, pick_child (rand, children));

  g_variant_builder_init (&builder, g_variant_get_type (value));

  for (guint i = 0; i < children->len; i++)
    g_variant_builder_add_value (&builder, children->pdata[i]);

  return g_variant_builder_end (&builder);
}

/* Returns a full reference to a value of the same type. */
static GVariant *
mutate (GRand *rand, GVariant *value)
{
  double nearest;

  /* The second half of a time is mostly 0. */
  if (g_variant_is_of_type (value, G_VARIANT_TYPE ("(dd)")) && !one_in (rand, 3))
    {
      g_variant_get (value, "(dd)", &nearest, NULL);
      return g_variant_ref_sink (g_variant_new ("(dd)", mutate_double (rand, nearest), 0.0));
    }

  if (g_variant_is_of_type (value, G_VARIANT_TYPE_VARIANT) && one_in (rand, 30))
    return g_variant_ref_sink (g_variant_new_variant (pick_entry (rand)->value));

  return g_variant_ref_sink (
      (g_variant_is_container (value) ? mutate_container : mutate_basic) (rand, value));
}

/* NOLINTEND(misc-no-recursion) */

size_t
LLVMFuzzerCustomMutator (guint8 *data, size_t size, size_t max_size, unsigned int seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (GVariant) state = NULL;
  g_autoptr (GVariant) mutated = NULL;
  g_autoptr (GByteArray) input = NULL;

  if (size == 0 || one_in (rand, 4))
    return LLVMFuzzerMutate (data, size, max_size);

  state = input_read_state (data, size, G_VARIANT_TYPE_VARDICT);
  mutated = mutate (rand, state);
  input = input_new (data[0] % N_SAMPLES, mutated);

  if (input->len > max_size)
    return LLVMFuzzerMutate (data, size, max_size);

  memcpy (data, input->data, input->len);

  return input->len;
}
