/* SPDX-License-Identifier: MIT */

#include "cast.h"

#define NOWHERE (-1)
#define PICK(dice, array) ((array)[roll ((dice), G_N_ELEMENTS (array))])

/* A ramp down to 0 ends in emits that are nanoseconds apart, whose order a save need not keep. */
#define MIN_RAMP_MS 1.0

/* Round numbers, so that much falls due at one instant. */
static const double times_ms[] = { 0, 5, 10, 10, 12.5, FRAME_MS, 20, 30, 70 };
static const double deltas_ms[] = { 0, 5, 10, FRAME_MS, 20, 33, 50, 95 };
static const double factors[] = { 0, 0.25, 0.3, 0.5, 1, 1, 2, 3, -1, -2 };

/* A GRand would do, but its state cannot be saved. */
static guint
roll (guint64 *dice, guint sides)
{
  *dice = *dice * G_GUINT64_CONSTANT (6364136223846793005) + 1;
  *dice ^= *dice >> 29;

  return (guint) (*dice >> 33) % sides;
}

/* Dice that depend on nothing that has happened. */
static guint64
get_fixed_dice (Cast *self, guint actor, guint64 topic)
{
  guint64 dice = ((guint64) self->seed << 32) + ((guint64) actor << 24) + topic;

  roll (&dice, 1);
  roll (&dice, 1);

  return dice;
}

static guint
roll_fixed (Cast *self, guint actor, guint64 topic, guint sides)
{
  guint64 dice = get_fixed_dice (self, actor, topic);

  return roll (&dice, sides);
}

enum
{
  TOPIC_TYPE,
  TOPIC_MARKERS,
  TOPIC_HAS_QUESTION,
  TOPIC_DELTA,
  TOPIC_FIRST_ANSWER,
};

static int
find_actor (Cast *self, gpointer object)
{
  for (guint i = 0; i < self->n_actors; i++)
    if (self->actors[i] == object)
      return (int) i;

  return NOWHERE;
}

/* The index of the first actor that can be put on a timeline. */
static guint
get_first_member (Cast *self)
{
  return self->stage == STAGE_GAME_LOOP ? 2 : 1;
}

/* An actor may be alone in unnamed groups, which are no actors. This looks through those. */
static gpointer
get_parent (gpointer actor)
{
  gpointer parent = PIERRE_IS_MEMBER (actor) ? pierre_member_get_parent_timeline (actor) : NULL;

  while (parent != NULL && pierre_member_get_member_name (parent) == NULL &&
         pierre_member_get_parent_timeline (parent) != NULL)
    parent = pierre_member_get_parent_timeline (parent);

  return parent;
}

static void
add_actor (Cast *self, gpointer timeline, guint index, guint64 *dice)
{
  while (self->stage != STAGE_TIMELINE && roll (dice, 3) == 0)
    timeline = pierre_timeline_group (timeline);

  pierre_timeline_add (timeline, self->actors[index]);
}

/* Introspection */

const GType *
get_saved_types (void)
{
  static GType types[10];

  types[0] = PIERRE_TYPE_GAME_LOOP;
  types[1] = PIERRE_TYPE_TIMELINE;
  types[2] = PIERRE_TYPE_SPAWNER;
  types[3] = PIERRE_TYPE_TIMER;
  types[4] = PIERRE_TYPE_TIMER_SET;
  types[5] = PIERRE_TYPE_PLAYBACK;
  types[6] = PIERRE_TYPE_TWEEN;
  types[7] = PIERRE_TYPE_TWEEN_SEQUENCE;
  types[8] = PIERRE_TYPE_SPRING;

  return types;
}

static GArray *
list_signals (GType type)
{
  GArray *signals = g_array_new (FALSE, FALSE, sizeof (guint));

  for (; type != 0; type = g_type_parent (type))
    {
      guint n_ids;
      g_autofree guint *ids = g_signal_list_ids (type, &n_ids);

      g_array_append_vals (signals, ids, n_ids);
    }

  return signals;
}

static const char *
name_occasion (GType type, guint signal, GParamSpec *pspec)
{
  g_autofree char *name = g_strjoin ("::", g_type_name (type), g_signal_name (signal),
                                     pspec != NULL ? pspec->name : NULL, NULL);

  return g_intern_string (name);
}

/* For a call of the app that is no signal of the actor. */
static const char *
name_other_occasion (GType type, const char *what)
{
  g_autofree char *name = g_strjoin ("::", g_type_name (type), what, NULL);

  return g_intern_string (name);
}

/* Lists every signal and every notification of @type, and the other calls that it makes. */
GPtrArray *
list_occasions (GType type)
{
  g_autoptr (GTypeClass) klass = g_type_class_ref (type);
  g_autoptr (GArray) signals = list_signals (type);
  GPtrArray *occasions = g_ptr_array_new ();
  guint notify = g_signal_lookup ("notify", type);
  guint n_pspecs;
  g_autofree GParamSpec **pspecs =
      g_object_class_list_properties (G_OBJECT_CLASS (klass), &n_pspecs);

  for (guint i = 0; i < signals->len; i++)
    if (g_array_index (signals, guint, i) != notify)
      g_ptr_array_add (occasions,
                       (gpointer) name_occasion (type, g_array_index (signals, guint, i), NULL));

  for (guint i = 0; i < n_pspecs; i++)
    g_ptr_array_add (occasions, (gpointer) name_occasion (type, notify, pspecs[i]));

  if (g_type_is_a (type, PIERRE_TYPE_PLAYBACK))
    g_ptr_array_add (occasions, (gpointer) name_other_occasion (type, "wait"));

  if (type == PIERRE_TYPE_TWEEN_SEQUENCE)
    g_ptr_array_add (occasions, (gpointer) name_other_occasion (type, "target"));

  return occasions;
}

/* Changes. Each is a single call, so that a save from one of its notifications holds all of it. */

/* Returns FALSE for a property that is not a flag or a number. */
static gboolean
roll_value (guint64 *dice, GParamSpec *pspec, GValue *value)
{
  if (G_IS_PARAM_SPEC_BOOLEAN (pspec))
    g_value_set_boolean (value, roll (dice, g_str_equal (pspec->name, "paused") ? 3 : 2) == 0);
  else if (G_IS_PARAM_SPEC_ENUM (pspec))
    g_value_set_enum (value, (int) roll (dice, G_PARAM_SPEC_ENUM (pspec)->enum_class->n_values));
  else if (G_IS_PARAM_SPEC_UINT (pspec))
    g_value_set_uint (value, roll (dice, 7));
  else if (g_str_equal (pspec->name, "ramp-to-ms"))
    g_value_set_double (value, fmax (PICK (dice, times_ms), MIN_RAMP_MS));
  else if (G_IS_PARAM_SPEC_DOUBLE (pspec) && g_str_has_suffix (pspec->name, "-ms"))
    g_value_set_double (value, PICK (dice, times_ms));
  else if (G_IS_PARAM_SPEC_DOUBLE (pspec))
    g_value_set_double (value, PICK (dice, factors));
  else
    return FALSE;

  return TRUE;
}

static void
set_at_random (guint64 *dice, gpointer actor, GParamSpec *pspec)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, pspec->value_type);

  if ((pspec->flags & G_PARAM_WRITABLE) && roll_value (dice, pspec, &value) &&
      !g_param_value_validate (pspec, &value) && !is_refused_by_spring (actor, pspec, &value))
    g_object_set_property (actor, pspec->name, &value);
}

/* Sets each property with a chance of one in @odds, or with 0 just one of them. */
static void
set_properties (Cast *self, gpointer actor, guint odds)
{
  guint n_pspecs;
  g_autofree GParamSpec **pspecs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (actor), &n_pspecs);

  /* The timeline of a game loop has no settings of its own. */
  if (self->stage == STAGE_GAME_LOOP && actor == self->actors[1])
    return;

  if (odds == 0)
    set_at_random (&self->dice, actor, pspecs[roll (&self->dice, n_pspecs)]);

  for (guint i = 0; odds > 0 && i < n_pspecs; i++)
    if (roll (&self->dice, odds) == 0)
      set_at_random (&self->dice, actor, pspecs[i]);
}

static void
change_timer_set (guint64 *dice, PierreTimerSet *set)
{
  guint32 id = roll (dice, 5) * 1000003;
  double ms = PICK (dice, times_ms);
  guint choice = roll (dice, 12);

  if (choice < 5)
    pierre_timer_set_start (set, id, ms);
  else if (choice < 9)
    pierre_timer_set_start_repeating (set, id, ms);
  else if (choice < 11)
    pierre_timer_set_stop (set, id);
  else
    pierre_timer_set_clear (set);
}

static gboolean
is_skipping (gpointer actor)
{
  g_autoptr (GVariant) state = PIERRE_IS_PLAYBACK (actor) ? save_any (actor) : NULL;

  return state != NULL && g_variant_lookup (state, "skipping", "b", NULL);
}

static gboolean
gets_time (Cast *self, gpointer actor)
{
  for (; actor != NULL && !pierre_member_get_paused (actor); actor = get_parent (actor))
    if (PIERRE_IS_TIMELINE (actor) && pierre_timeline_get_time_scale (actor) == 0)
      return FALSE;
    else if (actor == self->actors[0])
      return TRUE;

  return FALSE;
}

static gboolean
is_in_last_emit (Cast *self, gpointer actor)
{
  return actor == self->emitter && PIERRE_IS_SPAWNER (actor) && pierre_spawner_get_finished (actor);
}

/* A restored playback goes on with its skip in its next tick. So there is no save during a skip
 * unless that tick would come next: not where no time passes, nor where a game loop's `tick`, a
 * set's `due` or a spawner's `exhausted` comes first. And a duration of 0 would lose its one end of
 * that tick to the skip. */
static void
skip (Cast *self, gpointer playback)
{
  CastHook hook = self->hook;

  if (self->stage == STAGE_GAME_LOOP || !gets_time (self, playback) ||
      PIERRE_IS_TIMER_SET (self->emitter) || is_in_last_emit (self, self->emitter) ||
      pierre_playback_get_duration_ms (playback) == 0)
    self->hook = NULL;

  pierre_playback_skip (playback);
  self->hook = hook;
}

/* A spawner that was saved in its emit has yet to choose the interval that the original chose as
 * that emit ended. A setting that changes in between applies to its choice alone, and after a reset
 * it has drawn one jitter fewer. */
static gboolean
has_yet_to_choose (Cast *self, gpointer actor)
{
  g_autoptr (GVariant) state = NULL;
  const char *phase;

  if (!PIERRE_IS_SPAWNER (actor) || actor == self->emitter)
    return FALSE;

  state = save_any (actor);
  g_variant_lookup (state, "phase", "&s", &phase);

  return g_str_equal (phase, "emitted") || g_str_equal (phase, "let-through");
}

static void
call_spawner_method (Cast *self, PierreSpawner *spawner)
{
  static void (*const methods[]) (PierreSpawner *) = { pierre_spawner_trigger,
                                                       pierre_spawner_trigger, pierre_spawner_reset,
                                                       pierre_spawner_restart };
  void (*method) (PierreSpawner *) = PICK (&self->dice, methods);

  if (method == pierre_spawner_reset && has_yet_to_choose (self, spawner))
    self->early_change_at = MIN (self->early_change_at, self->log->len);

  method (spawner);
}

static void
call_method (Cast *self, gpointer actor)
{
  static void (*const timer_methods[]) (
      PierreTimer *) = { pierre_timer_restart, pierre_timer_restart, pierre_timer_stop };
  guint64 *dice = &self->dice;

  if (PIERRE_IS_SPAWNER (actor))
    call_spawner_method (self, actor);
  else if (PIERRE_IS_TIMER (actor))
    PICK (dice, timer_methods) (actor);
  else if (PIERRE_IS_PLAYBACK (actor) && roll (dice, 2) == 0)
    skip (self, actor);
  else if (PIERRE_IS_PLAYBACK (actor))
    pierre_playback_restart (actor);
  else if (PIERRE_IS_TIMER_SET (actor))
    change_timer_set (dice, actor);
}

/* A member joins only a timeline that comes before it in the cast, which rules out a cycle. */
static void
join_timeline (Cast *self, guint index)
{
  gpointer timeline;

  do
    timeline = self->actors[roll (&self->dice, index)];
  while (!PIERRE_IS_TIMELINE (timeline));

  self->cancelled_on[index] = NOWHERE;
  add_actor (self, timeline, index, &self->dice);
}

static void
give_name (Cast *self, guint index)
{
  g_autofree char *name = g_strdup_printf ("%u “%u”", index, roll (&self->dice, 10));

  self->cancelled_on[index] = NOWHERE;
  pierre_member_set_member_name (self->actors[index], name);
}

/* It cancels a member by way of its unnamed group, if it has one. */
static void
take_off (Cast *self, guint index)
{
  gpointer actor = self->actors[index];
  gpointer home = pierre_member_get_parent_timeline (actor);

  if (PIERRE_IS_TIMELINE (actor) || roll (&self->dice, 2) == 0)
    {
      pierre_timeline_remove (home, actor);
      return;
    }

  self->cancelled_on[index] = find_actor (self, get_parent (actor));
  pierre_member_cancel (home != get_parent (actor) ? home : actor);
}

/* Changes something that is no part of saved state. A spawner stays during its last emit: it would
 * go on to `exhausted` off the timeline, where its restored twin has no tick to do that in. */
static void
change_ties (Cast *self, guint index)
{
  static PierreTickSource *silent_source;
  gpointer actor = self->actors[index];

  if (silent_source == NULL)
    silent_source = test_source_new ();

  if (!PIERRE_IS_MEMBER (actor))
    return;

  switch (roll (&self->dice, 4))
    {
    case 0:
      give_name (self, index);
      break;
    case 1:
      pierre_member_set_lifetime_owner (actor, G_OBJECT (silent_source));
      break;
    default:
      if (get_parent (actor) != NULL && !is_in_last_emit (self, actor))
        take_off (self, index);
      else if (index == 0 && PIERRE_IS_TIMELINE (actor))
        pierre_timeline_set_source (actor, silent_source);
    }
}

static void
change (Cast *self, guint index)
{
  gpointer actor = self->actors[index];
  guint choice = roll (&self->dice, 10);

  if (index >= get_first_member (self) && get_parent (actor) == NULL && choice < 8)
    join_timeline (self, index);
  else if (PIERRE_IS_MEMBER (actor) && pierre_member_get_paused (actor) && choice < 8)
    pierre_member_set_paused (actor, FALSE);
  else if (choice < 5)
    set_properties (self, actor, 0);
  else if (choice < 9)
    call_method (self, actor);
  else
    change_ties (self, index);
}

/* Makes one change between two ticks. */
void
cast_meddle (Cast *self)
{
  gpointer top = self->actors[0];

  if (PIERRE_IS_MEMBER (top) && pierre_member_get_paused (top))
    {
      pierre_member_set_paused (top, FALSE);
    }
  else if (PIERRE_IS_GAME_LOOP (top) && roll (&self->dice, 20) == 0)
    {
      /* A pause and a start are not saved, so these two are undone at once. */
      pierre_game_loop_pause (top, "menu");
      pierre_game_loop_resume (top, "menu");
      pierre_tick_source_start (top);
      pierre_tick_source_stop (top);
    }
  else
    {
      change (self, roll (&self->dice, self->n_actors));
    }
}

/* Handlers */

static void
record (Cast *self, guint actor, const char *what, double value)
{
  Record entry = { actor, g_intern_string (what), value };

  g_array_append_val (self->log, entry);
}

static void
record_due (Cast *self, guint index)
{
  gsize n_due;
  const guint32 *ids = pierre_timer_set_get_due (self->actors[index], &n_due);
  const double *late_ms = pierre_timer_set_get_due_late_ms (self->actors[index], NULL);

  for (gsize i = 0; i < n_due; i++)
    {
      record (self, index, "id", ids[i]);
      record (self, index, "late", late_ms[i]);
    }
}

static void
record_event (Cast *self, guint index, const char *signal)
{
  gpointer actor = self->actors[index];
  gpointer parent = get_parent (actor);

  record (self, index, signal, parent != NULL ? pierre_timeline_get_now_ms (parent) : 0);

  if (PIERRE_IS_SPAWNER (actor))
    {
      record (self, index, "late", pierre_spawner_get_late_ms (actor));
      record (self, index, "elapsed", pierre_spawner_get_elapsed_ms (actor));
    }
  else if (PIERRE_IS_TIMER (actor))
    {
      record (self, index, "late", pierre_timer_get_late_ms (actor));
      record (self, index, "times", pierre_timer_get_times_finished (actor));
    }
  else if (PIERRE_IS_PLAYBACK (actor))
    {
      record (self, index, "position", pierre_playback_get_position_ms (actor));

      if (PIERRE_IS_SPRING (actor))
        record (self, index, "value", pierre_spring_get_value (actor));

      if (PIERRE_IS_TWEEN_SEQUENCE (actor))
        {
          record (self, index, "target-from", pierre_tween_get_value_from (get_target (actor)));
          record (self, index, "target-to", pierre_tween_get_value_to (get_target (actor)));
        }
    }
  else if (PIERRE_IS_TIMER_SET (actor))
    {
      record_due (self, index);
    }
  else
    {
      record (self, index, "game-time", pierre_game_loop_get_game_time_ms (actor));
    }
}

static void
handle_event (Cast *self, guint index, const char *signal, const char *marker)
{
  gpointer outer = self->emitter;

  record_event (self, index, marker != NULL ? marker : signal);

  /* A change could keep the twin from getting the tick in which it ends its skip. */
  if (is_skipping (self->actors[index]))
    return;

  self->emitter = self->actors[index];

  if (g_strcmp0 (marker, "hold") == 0)
    pierre_member_set_paused (self->actors[index], TRUE);
  else if (roll (&self->dice, 3) == 0)
    change (self, roll (&self->dice, 3) == 0 ? index : roll (&self->dice, self->n_actors));

  self->emitter = outer;
}

/* A question that a save interrupts is asked again, so it has to get the same answer again. */
static void
answer (Cast *self, guint index, GValue *result)
{
  guint topic = pierre_spawner_get_emit_count (self->actors[index]);
  guint64 dice;

  if (G_VALUE_HOLDS_BOOLEAN (result) && self->stage == STAGE_BY_HAND)
    topic = self->turn;
  else if (G_VALUE_HOLDS_BOOLEAN (result))
    topic = (guint) (pierre_timeline_get_now_ms (self->actors[get_first_member (self) - 1]) / 23 +
                     0.123);

  dice = get_fixed_dice (self, index, TOPIC_FIRST_ANSWER + topic);

  if (G_VALUE_HOLDS_BOOLEAN (result))
    g_value_set_boolean (result, roll (&dice, 3) > 0);
  else
    g_value_set_double (result, PICK (&dice, times_ms));
}

static gboolean
is_early_change (Cast *self, gpointer actor, GParamSpec *pspec)
{
  const char *const settings[] = { "interval-ms", "ramp-to-ms", "ramp-duration-ms",
                                   "jitter",      "seed",       NULL };

  return g_strv_contains (settings, pspec->name) && has_yet_to_choose (self, actor);
}

static void
marshal (GClosure *closure,
         GValue *result,
         guint n_args,
         const GValue *args,
         gpointer hint,
         gpointer data)
{
  Cast *self = closure->data;
  gpointer actor = g_value_get_object (&args[0]);
  guint index = find_actor (self, actor);
  guint signal = ((GSignalInvocationHint *) hint)->signal_id;
  const GValue *last = &args[n_args - 1];
  GParamSpec *pspec = G_VALUE_HOLDS_PARAM (last) ? g_value_get_param (last) : NULL;

  if (pspec != NULL && self->early_change_at == G_MAXUINT && is_early_change (self, actor, pspec))
    self->early_change_at = self->log->len;

  /* Frames and notifications are for showing, and what is shown is not saved. */
  if (result != NULL)
    answer (self, index, result);
  else if (pspec == NULL && !g_str_equal (g_signal_name (signal), "frame"))
    handle_event (self, index, g_signal_name (signal),
                  G_VALUE_HOLDS_STRING (last) ? g_value_get_string (last) : NULL);

  if (self->hook != NULL)
    self->hook (self, name_occasion (G_OBJECT_TYPE (actor), signal, pspec), self->hook_data);
}

static void
on_target_set (Cast *self)
{
  if (self->hook != NULL)
    self->hook (self, name_other_occasion (PIERRE_TYPE_TWEEN_SEQUENCE, "target"), self->hook_data);
}

/* A wait is not saved, so its callback changes nothing. */
static void
on_wait_over (GObject *playback, GAsyncResult *result, gpointer data)
{
  Cast *self = data;

  if (self->hook != NULL)
    self->hook (self, name_other_occasion (G_OBJECT_TYPE (playback), "wait"), self->hook_data);
}

/* Connects to every signal, except that only some spawners get a gate or a provider. */
static void
connect_handlers (Cast *self, guint index)
{
  g_autoptr (GArray) signals = list_signals (G_OBJECT_TYPE (self->actors[index]));
  guint64 dice = get_fixed_dice (self, index, TOPIC_HAS_QUESTION);

  for (guint i = 0; i < signals->len; i++)
    {
      GSignalQuery signal;
      GClosure *closure;

      g_signal_query (g_array_index (signals, guint, i), &signal);

      if (signal.return_type != G_TYPE_NONE && roll (&dice, 3) > 0)
        continue;

      closure = g_closure_new_simple (sizeof (GClosure), self);
      g_closure_set_marshal (closure, marshal);
      g_signal_connect_closure_by_id (self->actors[index], signal.signal_id, 0, closure, FALSE);
    }

  if (PIERRE_IS_PLAYBACK (self->actors[index]))
    pierre_playback_wait_async (self->actors[index], self->cancellable, on_wait_over, self);

  if (PIERRE_IS_TWEEN_SEQUENCE (self->actors[index]))
    on (get_target (self->actors[index]), "notify", on_target_set, self);
}

/* Making a cast */

static GType
choose_type (Cast *self, guint index)
{
  const GType leaves[] = { PIERRE_TYPE_SPAWNER,        PIERRE_TYPE_SPAWNER,  PIERRE_TYPE_SPAWNER,
                           PIERRE_TYPE_TIMER,          PIERRE_TYPE_TIMER,    PIERRE_TYPE_TIMER_SET,
                           PIERRE_TYPE_PLAYBACK,       PIERRE_TYPE_PLAYBACK, PIERRE_TYPE_TWEEN,
                           PIERRE_TYPE_TWEEN_SEQUENCE, PIERRE_TYPE_SPRING };
  guint64 dice = get_fixed_dice (self, index, TOPIC_TYPE);
  gboolean has_groups = self->stage == STAGE_GROUPS || self->stage == STAGE_GAME_LOOP;

  if (index == 0 && self->stage != STAGE_BY_HAND)
    return self->stage == STAGE_GAME_LOOP ? PIERRE_TYPE_GAME_LOOP : PIERRE_TYPE_TIMELINE;

  if (has_groups && index <= self->n_actors / 2 && roll (&dice, 3) > 0)
    return PIERRE_TYPE_TIMELINE;

  return PICK (&dice, leaves);
}

static void
add_markers (Cast *self, guint index)
{
  static const char *const names[] = { "a", "b", "c", "hold" };
  guint64 dice = get_fixed_dice (self, index, TOPIC_MARKERS);

  for (guint n = roll (&dice, 6); n > 0; n--)
    {
      const char *name = PICK (&dice, names);

      pierre_playback_add_marker (self->actors[index], name, PICK (&dice, times_ms));
    }
}

/* Makes the actors with their default settings, on no timeline and with no handlers. */
static Cast *
make_actors (Stage stage, guint seed)
{
  Cast *self = g_new0 (Cast, 1);

  self->stage = stage;
  self->seed = seed;
  self->cancellable = g_cancellable_new ();
  self->log = g_array_new (FALSE, FALSE, sizeof (Record));
  self->n_actors =
      stage == STAGE_BY_HAND ? 1 : get_first_member (self) + 1 + seed % (MAX_ACTORS - 2);

  for (guint i = 0; i < self->n_actors; i++)
    {
      self->cancelled_on[i] = NOWHERE;
      self->actors[i] = stage == STAGE_GAME_LOOP && i == 1
                            ? g_object_ref (pierre_game_loop_get_timeline (self->actors[0]))
                            : g_object_new (choose_type (self, i), NULL);

      if (PIERRE_IS_PLAYBACK (self->actors[i]))
        add_markers (self, i);

      if (PIERRE_IS_TWEEN_SEQUENCE (self->actors[i]))
        give_clips (self->actors[i]);
    }

  return self;
}

static void
set_up (Cast *self, gpointer actor)
{
  if (PIERRE_IS_SPAWNER (actor))
    g_object_set (actor, "seed", self->seed, "ramp-to-ms", MIN_RAMP_MS, "interval-ms",
                  PICK (&self->dice, times_ms), NULL);
  else if (PIERRE_IS_SPRING (actor))
    pierre_spring_set_response_ms (actor, 1 + PICK (&self->dice, times_ms));
  else if (PIERRE_IS_TIMER (actor) || PIERRE_IS_PLAYBACK (actor))
    g_object_set (actor, "duration-ms", PICK (&self->dice, times_ms), NULL);

  for (guint i = 0; PIERRE_IS_TIMER_SET (actor) && i < 4; i++)
    change_timer_set (&self->dice, actor);

  set_properties (self, actor, PIERRE_IS_SPAWNER (actor) ? 4 : 2);
}

Cast *
cast_new (Stage stage, guint seed)
{
  Cast *self = make_actors (stage, seed);

  self->dice = get_fixed_dice (self, MAX_ACTORS, 0);

  for (guint i = 0; i < self->n_actors; i++)
    {
      set_up (self, self->actors[i]);

      if (i >= get_first_member (self))
        {
          give_name (self, i);
          join_timeline (self, i);
        }
    }

  for (guint i = 0; i < self->n_actors; i++)
    connect_handlers (self, i);

  return self;
}

void
cast_free (Cast *self)
{
  self->hook = NULL;
  g_cancellable_cancel (self->cancellable);
  g_object_unref (self->cancellable);

  run_idles ();

  if (PIERRE_IS_TIMELINE (self->actors[0]))
    pierre_timeline_set_source (self->actors[0], NULL);

  /* Whatever holds an actor comes before it. */
  for (guint i = 0; i < self->n_actors; i++)
    g_assert_finalize_object (self->actors[i]);

  g_array_unref (self->log);
  g_free (self);
}

/* Running */

void
cast_tick_by (Cast *self, double dt_ms)
{
  gpointer top = self->actors[0];

  self->ticking = TRUE;

  if (PIERRE_IS_GAME_LOOP (top) && self->turn % 5 == 4)
    pierre_game_loop_run_for (top, dt_ms);
  else
    tick_any (top, dt_ms);

  self->ticking = FALSE;
}

/* A game loop needs half a second to measure its frames, so it gets a long one at the start. */
void
cast_tick (Cast *self)
{
  guint choice = roll_fixed (self, self->turn, TOPIC_DELTA, G_N_ELEMENTS (deltas_ms));

  cast_tick_by (self, self->stage == STAGE_GAME_LOOP && self->turn == 0 ? 400 : deltas_ms[choice]);
}

/* A spawner that was saved before it had its next interval chooses one when its time next passes.
 * Until then its remaining time is not known. */
static gboolean
is_unknown (gpointer actor, GParamSpec *pspec)
{
  g_autoptr (GVariant) state = NULL;
  const char *phase;

  if (!PIERRE_IS_SPAWNER (actor) || !g_str_equal (pspec->name, "remaining-ms"))
    return FALSE;

  state = pierre_member_save_state (actor);

  return g_variant_lookup (state, "phase", "&s", &phase) &&
         g_strv_contains ((const char *[]){ "between", "emitted", "let-through", NULL }, phase);
}

/* Adds every flag and number that is saved, or follows from what is saved. */
void
cast_log_properties (Cast *self)
{
  const char *const unsaved[] = { "step-budget-ms", "measured-fps", "longest-frame-ms", NULL };

  for (guint index = 0; index < self->n_actors; index++)
    {
      guint n_pspecs;
      g_autofree GParamSpec **pspecs =
          g_object_class_list_properties (G_OBJECT_GET_CLASS (self->actors[index]), &n_pspecs);

      for (guint i = 0; i < n_pspecs; i++)
        {
          gboolean is_real = G_IS_PARAM_SPEC_DOUBLE (pspecs[i]);
          g_auto (GValue) value = G_VALUE_INIT;
          double number;

          if (!g_value_type_transformable (pspecs[i]->value_type, G_TYPE_INT) ||
              g_strv_contains (unsaved, pspecs[i]->name))
            continue;

          g_value_init (&value, is_real ? G_TYPE_DOUBLE : G_TYPE_INT);
          g_object_get_property (self->actors[index], pspecs[i]->name, &value);
          number = is_real ? g_value_get_double (&value) : g_value_get_int (&value);
          record (self, index, pspecs[i]->name,
                  is_unknown (self->actors[index], pspecs[i]) ? NAN : number);
        }
    }
}

/* Saving */

/* Returns NULL for an actor whose state is part of another's. */
static GVariant *
save_actor (Cast *self, guint index)
{
  gpointer actor = self->actors[index];

  if (get_parent (actor) != NULL || (self->stage == STAGE_GAME_LOOP && index == 1))
    return NULL;

  return save_any (actor);
}

char *
cast_save (Cast *self)
{
  g_autoptr (GVariant) save = NULL;
  GVariantBuilder actors;

  g_variant_builder_init (&actors, G_VARIANT_TYPE ("a(iimsmv)"));

  for (guint i = 0; i < self->n_actors; i++)
    {
      gpointer actor = self->actors[i];
      g_autoptr (GVariant) state = save_actor (self, i);

      g_variant_builder_add (
          &actors, "(iimsmv)", find_actor (self, get_parent (actor)), self->cancelled_on[i],
          PIERRE_IS_MEMBER (actor) ? pierre_member_get_member_name (actor) : NULL, state);
    }

  save = g_variant_ref_sink (g_variant_new ("(tua(iimsmv))", self->dice, self->turn, &actors));

  return g_variant_print (save, TRUE);
}

static void
put_in_place (Cast *self, GVariant *actors, guint index, guint64 *dice)
{
  const char *name;
  int parent;

  g_variant_get_child (actors, index, "(iim&smv)", &parent, &self->cancelled_on[index], &name,
                       NULL);
  parent = MAX (parent, self->cancelled_on[index]);

  if (name != NULL)
    pierre_member_set_member_name (self->actors[index], name);

  if (parent != NOWHERE)
    add_actor (self, self->actors[parent], index, dice);

  connect_handlers (self, index);
}

static void
restore_actor (Cast *self, GVariant *actors, guint index)
{
  g_autoptr (GVariant) state = NULL;
  g_autoptr (GError) error = NULL;

  g_variant_get_child (actors, index, "(iimsmv)", NULL, NULL, NULL, &state);

  if (state != NULL)
    restore_any (self->actors[index], state, &error);

  g_assert_no_error (error);
}

Cast *
cast_load (Stage stage, guint seed, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) save =
      g_variant_parse (G_VARIANT_TYPE ("(tua(iimsmv))"), text, NULL, NULL, &error);
  g_autoptr (GVariant) actors = NULL;
  Cast *self = make_actors (stage, seed);
  guint64 dice = g_str_hash (text);
  guint order[MAX_ACTORS] = { 0 };

  g_assert_no_error (error);
  g_variant_get (save, "(tu@a(iimsmv))", &self->dice, &self->turn, &actors);

  for (guint i = 0; i < self->n_actors; i++)
    {
      guint other = roll (&dice, i + 1);

      order[i] = order[other];
      order[other] = i;
    }

  for (guint i = 0; i < self->n_actors; i++)
    put_in_place (self, actors, order[i], &dice);

  /* A cancelled actor gets its own state once the state of its timeline has taken it off. */
  for (int cancelled = FALSE; cancelled <= TRUE; cancelled++)
    for (guint i = 0; i < self->n_actors; i++)
      if ((self->cancelled_on[order[i]] != NOWHERE) == cancelled)
        restore_actor (self, actors, order[i]);

  self->early_change_at = G_MAXUINT;

  return self;
}
