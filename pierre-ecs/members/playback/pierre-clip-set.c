/* SPDX-License-Identifier: MIT */

/* All the parts of a sequence together. A round is one pass over the parts that are awake, which
 * sets their properties. */

#include "pierre-clip-set-private.h"

#include <stdlib.h>

static PierrePart *
get_first_sleeper (const PierreClipSet *self, guint heap)
{
  return PIERRE_PART_OF (pierre_heap_get (self->sleeping[heap], 0)->item - heap, sleeping_indexes);
}

static inline gboolean
is_within (const PierreStretch *stretch, double position_ms)
{
  return PIERRE_REACH (position_ms) >= stretch->from_ms &&
         PIERRE_REACH (position_ms) < stretch->until_ms;
}

/* Wakes the parts whose stretches the position has left, or all of them. Those that wake together are
 * set in the order made, in case one property limits another. */
static void
wake_for (PierreClipSet *self, double position_ms, PierreClipSetFlags flags)
{
  gboolean all = (flags & PIERRE_CLIP_SET_CHECK_ALL) != 0;
  guint first = self->awake->len;

  /* A seek that lands exactly on the end of a clip must still set that clip's last value. A restart
   * does that if the first clip has no length. */
  const double positions_ms[] = {
    [PIERRE_BY_END] = position_ms,
    [PIERRE_BY_START] =
        flags & PIERRE_CLIP_SET_CHECK_MOVING ? PIERRE_JUST_BEFORE (position_ms) : position_ms,
  };

  for (guint heap = PIERRE_BY_END; heap <= PIERRE_BY_START; heap++)
    while (self->sleeping[heap]->len > 0 &&
           (all || !is_within (&get_first_sleeper (self, heap)->stretch, positions_ms[heap])))
      pierre_part_wake (get_first_sleeper (self, heap));

  if (self->awake->len > first)
    qsort (self->awake->pdata + first, self->awake->len - first, sizeof (PierrePart *),
           pierre_part_compare);

  for (guint i = first; i < self->awake->len; i++)
    {
      PierrePart *part = self->awake->pdata[i];

      part->index = i;
      part->unchecked = TRUE;
    }
}

static void
close_gaps (PierreClipSet *self)
{
  guint n_kept = 0;

  for (guint i = 0; i < self->awake->len; i++)
    {
      PierrePart *part = self->awake->pdata[i];

      if (part != NULL && n_kept++ != i)
        {
          part->index = n_kept - 1;
          self->awake->pdata[part->index] = part;
        }
    }

  g_ptr_array_set_size (self->awake, (int) n_kept);
}

/* Calls @function, which may run any handler, for a part that is awake. Returns FALSE if a handler
 * has ended the round, or has removed the part or taken its property. */
static gboolean
survives (PierreClipSet *self, PierrePart *part, void (*function) (PierrePart *part))
{
  guint round = self->round, index = part->index;

  function (part);

  return self->round == round && self->awake->pdata[index] == part && part->target.holds;
}

/* Reads the property, so as not to set the value that it has. */
static void
check (PierrePart *part)
{
  G_GNUC_UNUSED g_autoptr (GObject) object = g_object_ref (part->target.object);

  part->unchecked = FALSE;
  pierre_property_reread (part->target.property);
}

/* When another clip takes over, the property must be read again, since the app may have set it in
 * between. */
static void
find_stretch (PierrePart *part, double position_ms)
{
  PierreClip before = part->stretch.clip;

  part->stretch = pierre_track_find_stretch (&part->track, position_ms);

  if (part->stretch.clip.start_ms != before.start_ms ||
      part->stretch.clip.duration_ms != before.duration_ms)
    part->unchecked = TRUE;
}

/* Whether a part that does not set its property yet may begin to. @position_ms is the one that is
 * drawn, which can be ahead of the true one, so this never takes the property from another
 * playback. A part whose first clip is still to come is put to sleep until then. */
static gboolean
may_begin (PierrePart *part, double position_ms)
{
  gboolean is_newest = part->rank == PIERRE_RANK_NEWEST;

  if (is_newest && pierre_track_is_reached (&part->track, position_ms))
    return !pierre_target_has_rival (&part->target) &&
           pierre_player_is_playing (part->clip_set->player);

  part->stretch = (PierreStretch){ -INFINITY, is_newest ? part->track.first_ms : INFINITY };
  pierre_part_put_to_sleep (part);

  return FALSE;
}

/* Ends with the setter, whose handlers may free the part. */
static void
update_part (PierreClipSet *self, PierrePart *part, double position_ms, PierreClipSetFlags flags)
{
  PierreValue value;

  if (!part->sets && !may_begin (part, position_ms))
    return;

  if (!(part->target.holds && part->track.has_start) && !survives (self, part, pierre_part_take))
    return;

  find_stretch (part, position_ms);

  if (flags & PIERRE_CLIP_SET_RESTS_ONLY && pierre_stretch_changes (&part->stretch))
    return;

  if (part->unchecked && !survives (self, part, check))
    return;

  value = pierre_track_get_value (&part->track, &part->stretch, position_ms);

  if (part->stretch.kind != PIERRE_STRETCH_MOVING && is_within (&part->stretch, position_ms))
    pierre_part_put_to_sleep (part);

  pierre_target_set (&part->target, &value);
}

/* A handler may do anything meanwhile. If it begins another round, that replaces the rest of this
 * one. The clips that it adds wait for the next. */
void
pierre_clip_set_apply (PierreClipSet *self, double position_ms, PierreClipSetFlags flags)
{
  guint round = ++self->round;

  wake_for (self, position_ms, flags);

  for (guint i = 0, count = self->awake->len; i < count && self->round == round; i++)
    {
      PierrePart *part = self->awake->pdata[i];

      if (part == NULL)
        continue;

      if (flags & (PIERRE_CLIP_SET_CHECK_MOVING | PIERRE_CLIP_SET_CHECK_ALL))
        part->unchecked = TRUE;

      if (G_LIKELY (flags == 0 && part->stretch.kind == PIERRE_STRETCH_MOVING && !part->unchecked &&
                    part->stretch.clip.blend == NULL && is_within (&part->stretch, position_ms)))
        pierre_target_set_number (&part->target,
                                  pierre_clip_get_value (&part->stretch.clip, position_ms));
      else
        update_part (self, part, position_ms, flags);
    }

  if (self->round == round)
    close_gaps (self);
}

/* Ends the round that a handler has been called in, if any. */
void
pierre_clip_set_stop_setting (PierreClipSet *self)
{
  self->round++;
}

/* Orders */

/* Gives an order for all its properties, which is pending until pierre_clip_set_claim(). */
void
pierre_clip_set_order (PierreClipSet *self)
{
  PierrePart *part;

  while ((part = g_queue_peek_head (&self->ranks[PIERRE_RANK_OLDER])) != NULL)
    pierre_part_set_standing (part, PIERRE_RANK_PENDING, part->sets);
}

/* Has the pending orders count from now. A part that had been reached by @position_ms sets its
 * property again, even if it had lost it. So a seek to before its first clip brings back its start
 * value. */
void
pierre_clip_set_claim (PierreClipSet *self, double position_ms)
{
  GQueue *pending = &self->ranks[PIERRE_RANK_PENDING];
  PierrePart *part;

  while ((part = g_queue_peek_head (pending)) != NULL)
    {
      pierre_property_catch_up (part->target.property);

      if (g_queue_peek_head (pending) != part)
        continue;

      pierre_target_order (&part->target);
      pierre_part_set_standing (
          part, PIERRE_RANK_NEWEST,
          part->sets ||
              (part->track.has_start && pierre_track_is_reached (&part->track, position_ms)));
    }
}

/* The position at which it next takes a property, or infinity. */
double
pierre_clip_set_get_next_take_ms (const PierreClipSet *self)
{
  return self->waiting->len > 0 ? pierre_heap_get (self->waiting, 0)->key : INFINITY;
}

/* This goes by the position, and not by the one that is drawn, so it is the same at any frame rate. */
void
pierre_clip_set_take_reached (PierreClipSet *self)
{
  while (self->waiting->len > 0 && PIERRE_REACH (pierre_player_get_position_ms (self->player)) >=
                                       pierre_clip_set_get_next_take_ms (self))
    pierre_part_take (PIERRE_PART_OF (pierre_heap_get (self->waiting, 0)->item, waiting_index));
}

/* Returns whether any property changes just beyond the position, in the way that it is going. If
 * so, @until_ms is where the last of those changes ends. If not, it is where the next clip may
 * begin. */
gboolean
pierre_clip_set_find_motion (PierreClipSet *self, double *until_ms)
{
  gboolean backwards = pierre_playhead_faces_backwards (&self->player->head);
  double position_ms = pierre_player_get_position_ms (self->player);
  double beyond_ms = backwards ? PIERRE_JUST_BEFORE (position_ms) : position_ms;
  GArray *sleeping = self->sleeping[backwards ? PIERRE_BY_START : PIERRE_BY_END];
  double motion = -INFINITY, pause; /* which are negated if it goes backwards, as the keys are */

  pierre_clip_set_take_reached (self);
  pierre_clip_set_apply (self, beyond_ms, PIERRE_CLIP_SET_RESTS_ONLY);
  pause = sleeping->len > 0 ? pierre_heap_get (sleeping, 0)->key : INFINITY;

  for (guint i = 0; i < self->awake->len; i++)
    {
      const PierrePart *part = self->awake->pdata[i];
      double end;

      if (part == NULL)
        continue;

      /* It has been changed meanwhile, and needs another look. */
      if (!is_within (&part->stretch, beyond_ms))
        {
          *until_ms = position_ms;
          return TRUE;
        }

      end = backwards ? -part->stretch.from_ms : part->stretch.until_ms;
      pause = MIN (pause, end);

      if (pierre_stretch_changes (&part->stretch))
        motion = MAX (motion, end);
    }

  *until_ms = (motion > -INFINITY ? motion : pause) * (backwards ? -1 : 1);

  return motion > -INFINITY;
}

/* Gives an order for the property of @clip. Returns FALSE, with a critical in the name of @function,
 * if the property is new to it and has no finite value. */
gboolean
pierre_clip_set_add (PierreClipSet *self,
                     GObject *object,
                     GParamSpec *pspec,
                     PierreClip clip,
                     const char *function)
{
  PierreProperty *property = pierre_property_get (object, pspec);
  PierrePart *part = g_hash_table_lookup (self->parts, property);

  if (part == NULL)
    {
      PierreValue value = pierre_value_read (object, pspec);

      if (!pierre_value_check (&value, pspec->name, function))
        return FALSE;

      part = pierre_part_new (self, property, &value);
    }

  pierre_track_add (&part->track, clip);
  pierre_part_set_standing (
      part, part->rank == PIERRE_RANK_OLDER ? PIERRE_RANK_PENDING : part->rank, part->sets);

  return TRUE;
}

void
pierre_clip_set_init (PierreClipSet *self, PierrePlayer *player)
{
  *self = (PierreClipSet){
    player,
    g_ptr_array_new (),
    { pierre_heap_new (), pierre_heap_new () },
    pierre_heap_new (),
    .parts = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) pierre_part_free),
  };
}

void
pierre_clip_set_clear (PierreClipSet *self)
{
  g_hash_table_unref (self->parts);
  g_ptr_array_unref (self->awake);
  g_array_unref (self->sleeping[PIERRE_BY_END]);
  g_array_unref (self->sleeping[PIERRE_BY_START]);
  g_array_unref (self->waiting);
}
