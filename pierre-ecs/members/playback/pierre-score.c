/* SPDX-License-Identifier: MIT */

#include "pierre-score-private.h"

#include <stdlib.h>

#include "base/pierre-check-private.h"
#include "pierre-heap-private.h"

#define ASLEEP G_MAXUINT

enum
{
  BY_END,
  BY_START,
};

/* What a frame reads comes first. */
typedef struct
{
  PierreStretch stretch; /* that the position was last in */
  guint8 unclaimed : 1;
  guint8 unchecked : 1; /* the app may have set the property since it was last read or set */
  guint8 reached : 1;   /* its first clip was, so the property is no longer left alone */
  guint index;          /* among those awake, or ASLEEP */
  PierreTarget target;

  PierreScore *score;
  PierreTrack track;
  guint64 serial;
  guint heap_indexes[2];
  GList unclaimed_link;
} Part;

#define PART_OF(pointer, field) \
  ((Part *) G_STRUCT_MEMBER_P (pointer, -G_STRUCT_OFFSET (Part, field)))

static void
add_awake (PierreScore *self, Part *part)
{
  part->index = self->awake->len;
  g_ptr_array_add (self->awake, part);
}

/* Takes it from wherever it is, awake or asleep. */
static void
take_out (PierreScore *self, Part *part)
{
  if (part->index != ASLEEP)
    {
      self->awake->pdata[part->index] = NULL;
      return;
    }

  pierre_heap_remove (self->sleeping[BY_END], &part->heap_indexes[BY_END]);
  pierre_heap_remove (self->sleeping[BY_START], &part->heap_indexes[BY_START]);
}

static void
wake (PierreScore *self, Part *part)
{
  if (part->index != ASLEEP)
    return;

  take_out (self, part);
  add_awake (self, part);
}

static void
put_to_sleep (PierreScore *self, Part *part)
{
  take_out (self, part);
  part->index = ASLEEP;
  pierre_heap_add (self->sleeping[BY_END], &part->heap_indexes[BY_END], part->stretch.until_ms);
  pierre_heap_add (self->sleeping[BY_START], &part->heap_indexes[BY_START], -part->stretch.from_ms);
}

static Part *
get_first_sleeper (const PierreScore *self, guint heap)
{
  return PART_OF (pierre_heap_get (self->sleeping[heap], 0)->item - heap, heap_indexes);
}

static inline gboolean
is_within (const PierreStretch *stretch, double position_ms)
{
  return PIERRE_REACH (position_ms) >= stretch->from_ms &&
         PIERRE_REACH (position_ms) < stretch->until_ms;
}

static int
compare_serials (gconstpointer a, gconstpointer b)
{
  guint64 first = (*(Part *const *) a)->serial, second = (*(Part *const *) b)->serial;

  return (first > second) - (first < second);
}

/* Wakes the parts whose stretches the position has left, or all of them. Those that wake together are
 * set in the order made, in case one property limits another. */
static void
wake_for (PierreScore *self, double position_ms, PierreScoreFlags flags)
{
  gboolean all = (flags & PIERRE_SCORE_CHECK_ALL) != 0;
  guint first = self->awake->len;

  /* To land on the very end of a clip, as a restart does on an opening jump, is to play that end. */
  const double positions_ms[] = {
    [BY_END] = position_ms,
    [BY_START] = flags & PIERRE_SCORE_CHECK_MOVING ? position_ms - 2e-6 : position_ms,
  };

  for (guint heap = BY_END; heap <= BY_START; heap++)
    while (self->sleeping[heap]->len > 0 &&
           (all || !is_within (&get_first_sleeper (self, heap)->stretch, positions_ms[heap])))
      wake (self, get_first_sleeper (self, heap));

  if (self->awake->len > first)
    qsort (self->awake->pdata + first, self->awake->len - first, sizeof (Part *), compare_serials);

  for (guint i = first; i < self->awake->len; i++)
    {
      Part *part = self->awake->pdata[i];

      part->index = i;
      part->unchecked = TRUE;
    }
}

static void
close_gaps (PierreScore *self)
{
  guint n_kept = 0;

  for (guint i = 0; i < self->awake->len; i++)
    {
      Part *part = self->awake->pdata[i];

      if (part != NULL && n_kept++ != i)
        {
          part->index = n_kept - 1;
          self->awake->pdata[part->index] = part;
        }
    }

  g_ptr_array_set_size (self->awake, (int) n_kept);
}

/* Reads the property, so as not to set the value that it has. Returns FALSE if its getter has upset
 * the round, or the part. */
static gboolean
check (PierreScore *self, Part *part)
{
  guint round = self->round, index = part->index;
  double value;

  part->unchecked = FALSE;
  value = pierre_property_read (part->target.object, part->target.pspec);

  if (self->round != round || self->awake->pdata[index] != part)
    return FALSE;

  part->target.value = value;

  return TRUE;
}

/* A clip that begins to rule cannot know what the app has set since the last. */
static void
find_stretch (Part *part, double position_ms)
{
  PierreClip before = part->stretch.clip;

  part->stretch = pierre_track_find_stretch (&part->track, position_ms);

  if (part->stretch.clip.start_ms != before.start_ms ||
      part->stretch.clip.duration_ms != before.duration_ms)
    part->unchecked = TRUE;
}

/* Ends with the setter, whose handlers may free the part. */
static inline void
set_property (PierreScore *self, Part *part, double position_ms)
{
  const PierreStretch *stretch = &part->stretch;
  gboolean was_reached = part->reached;

  if (G_UNLIKELY (!is_within (stretch, position_ms)))
    find_stretch (part, position_ms);

  if (G_UNLIKELY (part->unchecked) && !check (self, part))
    return;

  part->reached = stretch->kind != PIERRE_STRETCH_BEFORE;

  if (G_LIKELY (stretch->kind == PIERRE_STRETCH_MOVING))
    {
      pierre_target_set (&part->target, pierre_clip_get_value (&stretch->clip, position_ms));
      return;
    }

  put_to_sleep (self, part);

  if (part->reached || was_reached)
    pierre_target_set (&part->target, stretch->clip.to);
}

/* For a part that is unclaimed. A restore has to undo what a seek has set. */
static gboolean
is_left_alone (const Part *part, PierreScoreFlags flags)
{
  return (flags & PIERRE_SCORE_CLAIMED_ONLY) &&
         !(part->reached && (flags & PIERRE_SCORE_CHECK_ALL));
}

/* A handler may do anything meanwhile. If it begins another round, that replaces the rest of this
 * one. The clips that it adds wait for the next. */
void
pierre_score_set_properties (PierreScore *self, double position_ms, PierreScoreFlags flags)
{
  guint round = ++self->round;

  wake_for (self, position_ms, flags);

  for (guint i = 0, count = self->awake->len; i < count && self->round == round; i++)
    {
      Part *part = self->awake->pdata[i];

      if (part == NULL || (G_UNLIKELY (part->unclaimed) && is_left_alone (part, flags)))
        continue;

      if (flags & (PIERRE_SCORE_CHECK_MOVING | PIERRE_SCORE_CHECK_ALL))
        part->unchecked = TRUE;

      set_property (self, part, position_ms);
    }

  if (self->round == round)
    close_gaps (self);
}

/* Ends the round that a handler has been called in, if any. */
void
pierre_score_stop_setting (PierreScore *self)
{
  self->round++;
}

static void
set_unclaimed (PierreScore *self, Part *part, gboolean unclaimed)
{
  if (part->unclaimed != unclaimed)
    (unclaimed ? g_queue_push_tail_link : g_queue_unlink) (&self->unclaimed, &part->unclaimed_link);

  part->unclaimed = unclaimed;
}

/* Has the clips that were added since the last call take their properties over. */
void
pierre_score_claim (PierreScore *self)
{
  while (!g_queue_is_empty (&self->unclaimed))
    {
      Part *part = g_queue_peek_head (&self->unclaimed);

      set_unclaimed (self, part, FALSE);
      pierre_property_take_over (part->target.object, part->target.pspec, self->playback);
    }
}

static void
free_part (Part *part)
{
  pierre_target_unbind (&part->target);
  pierre_track_clear (&part->track);
  g_free (part);
}

static gboolean
yields (PierreTarget *target)
{
  const PierreScore *self = PART_OF (target, target)->score;

  return self->is_playing (self->playback);
}

static void
on_target_lost (PierreTarget *target, gboolean taken_over)
{
  Part *part = PART_OF (target, target);

  take_out (part->score, part);
  set_unclaimed (part->score, part, FALSE);
  free_part (part);
}

static Part *
make_part (PierreScore *self, GObject *object, GParamSpec *pspec, double start_value)
{
  static const PierreTargetFuncs funcs = { yields, on_target_lost };
  Part *part = g_new0 (Part, 1);

  part->score = self;
  part->serial = self->n_made++;
  part->unchecked = TRUE;
  part->unclaimed_link.data = part;
  pierre_target_bind (&part->target, object, pspec, self->playback, &funcs);
  pierre_track_init (&part->track, start_value);
  add_awake (self, part);

  return part;
}

/* Returns FALSE, with a critical in the name of @function, if the property has no value to start
 * from. */
gboolean
pierre_score_add (PierreScore *self,
                  GObject *object,
                  GParamSpec *pspec,
                  PierreClip clip,
                  const char *function)
{
  PierreTarget *target = pierre_target_lookup (object, pspec, self->playback);
  double value = target == NULL ? pierre_property_read (object, pspec) : 0;
  Part *part;

  if (!pierre_check_range (function, pspec->name, value, -G_MAXDOUBLE, G_MAXDOUBLE))
    return FALSE;

  part = target != NULL ? PART_OF (target, target) : make_part (self, object, pspec, value);
  pierre_track_add (&part->track, clip);
  wake (self, part);
  set_unclaimed (self, part, TRUE);

  /* No position is in this stretch, so the next round finds the right one. */
  part->stretch.until_ms = -INFINITY;

  return TRUE;
}

void
pierre_score_init (PierreScore *self, gpointer playback, gboolean (*is_playing) (gpointer playback))
{
  *self = (PierreScore){
    playback, is_playing, g_ptr_array_new (), { pierre_heap_new (), pierre_heap_new () }
  };
}

void
pierre_score_clear (PierreScore *self)
{
  for (guint i = 0; i < self->awake->len; i++)
    g_clear_pointer (&self->awake->pdata[i], free_part);

  for (guint i = 0; i < self->sleeping[BY_END]->len; i++)
    free_part (PART_OF (pierre_heap_get (self->sleeping[BY_END], i)->item, heap_indexes));

  g_ptr_array_unref (self->awake);
  g_array_unref (self->sleeping[BY_END]);
  g_array_unref (self->sleeping[BY_START]);
}
