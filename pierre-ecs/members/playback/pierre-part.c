/* SPDX-License-Identifier: MIT */

/* One property of a sequence: whether it is awake, and whether another playback has a newer order
 * for it. */

#include "pierre-part-private.h"

/* Takes it from wherever it is, awake or asleep. */
static void
take_out (PierrePart *self)
{
  if (self->index != PIERRE_NOWHERE)
    {
      self->clip_set->awake->pdata[self->index] = NULL;
      return;
    }

  for (guint heap = PIERRE_BY_END; heap <= PIERRE_BY_START; heap++)
    pierre_heap_remove (self->clip_set->sleeping[heap], &self->sleeping_indexes[heap]);
}

static void
add_awake (PierrePart *self)
{
  self->index = self->clip_set->awake->len;
  g_ptr_array_add (self->clip_set->awake, self);
}

void
pierre_part_wake (PierrePart *self)
{
  if (self->index != PIERRE_NOWHERE)
    return;

  take_out (self);
  add_awake (self);
}

void
pierre_part_put_to_sleep (PierrePart *self)
{
  GArray **heaps = self->clip_set->sleeping;

  take_out (self);
  self->index = PIERRE_NOWHERE;
  pierre_heap_add (heaps[PIERRE_BY_END], &self->sleeping_indexes[PIERRE_BY_END],
                   self->stretch.until_ms);
  pierre_heap_add (heaps[PIERRE_BY_START], &self->sleeping_indexes[PIERRE_BY_START],
                   -self->stretch.from_ms);
}

static inline gboolean
is_lost (const PierrePart *self)
{
  return self->rank == PIERRE_RANK_OLDER && !self->sets;
}

static void
drop_standing (PierrePart *self)
{
  self->clip_set->n_lost -= is_lost (self);
  g_queue_unlink (&self->clip_set->ranks[self->rank], &self->rank_link);

  if (self->waiting_index != PIERRE_NOWHERE)
    pierre_heap_remove (self->clip_set->waiting, &self->waiting_index);

  self->waiting_index = PIERRE_NOWHERE;
}

/* Records how its order ranks and whether it sets its property. Call it after any change to its
 * clips or to who holds the property, too. */
void
pierre_part_set_standing (PierrePart *self, PierreRank rank, gboolean sets)
{
  drop_standing (self);
  self->rank = rank;
  self->sets = sets;
  self->clip_set->n_lost += is_lost (self);
  g_queue_push_tail_link (&self->clip_set->ranks[rank], &self->rank_link);

  if (rank == PIERRE_RANK_NEWEST && !self->target.holds)
    pierre_heap_add (self->clip_set->waiting, &self->waiting_index, self->track.first_ms);

  /* No position is in this stretch, so the next round looks at it afresh. */
  pierre_part_wake (self);
  self->stretch.until_ms = -INFINITY;
}

/* Takes the property over. The first time, it starts from where that is at this instant. */
void
pierre_part_take (PierrePart *self)
{
  G_GNUC_UNUSED g_autoptr (GObject) object = g_object_ref (self->target.object);
  PierreProperty *property = self->target.property;
  GHashTable *parts = self->clip_set->parts;
  PierreMotion motion = pierre_property_get_motion (property);

  if (g_hash_table_lookup (parts, property) != self || is_lost (self))
    return;

  if (!self->track.has_start)
    pierre_track_set_start (&self->track, &motion.value);

  self->unchecked = TRUE;
  self->sets = TRUE;
  pierre_target_take (&self->target);

  if (g_hash_table_lookup (parts, property) == self)
    pierre_part_set_standing (self, self->rank, self->sets);
}

static void
catch_up (PierreTarget *target)
{
  PierrePart *self = PIERRE_PART_OF (target, target);
  const PierrePlayer *player = self->clip_set->player;
  G_GNUC_UNUSED g_autoptr (PierrePlayback) held = g_object_ref (player->playback);

  if (pierre_seat_is_on_timeline (player->seat) && pierre_player_has_begun (player) &&
      pierre_track_is_reached (&self->track, pierre_player_get_position_ms (player)))
    pierre_part_take (self);
}

static gboolean
get_motion (PierreTarget *target, PierreMotion *motion)
{
  PierrePart *self = PIERRE_PART_OF (target, target);
  const PierrePlayer *player = self->clip_set->player;
  double position_ms = pierre_player_get_position_ms (player);
  PierreStretch stretch = pierre_track_find_stretch (&self->track, position_ms);

  if (pierre_seat_is_cut_off (player->seat))
    return FALSE;

  motion->value = pierre_track_get_value (&self->track, &stretch, position_ms);

  /* Where two clips meet, the one that has brought it there gives the velocity. */
  if (player->head.speed > 0)
    stretch = pierre_track_find_stretch (&self->track, PIERRE_JUST_BEFORE (position_ms));

  if (stretch.kind == PIERRE_STRETCH_MOVING)
    motion->velocity = pierre_player_get_clip_velocity (player, &stretch.clip, position_ms);

  return motion->value.length > 0;
}

/* Another playback has a newer order. An order of its own that is still pending will come after
 * that one, and so stays. */
static void
give_way (PierrePart *self, gboolean sets)
{
  pierre_part_set_standing (
      self, self->rank == PIERRE_RANK_PENDING ? PIERRE_RANK_PENDING : PIERRE_RANK_OLDER, sets);
}

static void
on_outranked (PierreTarget *target)
{
  PierrePart *self = PIERRE_PART_OF (target, target);

  give_way (self, self->sets);
}

/* Cancels a sequence that would repeat for ever, with all its objects gone. */
void
pierre_clip_set_end_if_empty (PierreClipSet *self)
{
  if (self->n_made > 0 && g_hash_table_size (self->parts) == 0 &&
      !pierre_playhead_would_finish (&self->player->head) &&
      pierre_seat_is_on_timeline (self->player->seat))
    pierre_member_cancel_quietly ((PierreMember *) self->player->playback);
}

static void
on_lost (PierreTarget *target, gboolean taken_over)
{
  PierrePart *self = PIERRE_PART_OF (target, target);
  PierreClipSet *clip_set = self->clip_set;

  if (taken_over)
    {
      give_way (self, FALSE);
      return;
    }

  take_out (self);
  drop_standing (self);
  g_hash_table_remove (clip_set->parts, target->property);
  pierre_clip_set_end_if_empty (clip_set);
}

/* The clip set owns it. */
PierrePart *
pierre_part_new (PierreClipSet *clip_set, PierreProperty *property, const PierreValue *value)
{
  static const PierreTargetFuncs funcs = { get_motion, on_lost, catch_up, on_outranked };
  PierrePart *self = g_new0 (PierrePart, 1);

  self->clip_set = clip_set;
  self->serial = clip_set->n_made++;
  self->rank = PIERRE_RANK_PENDING;
  self->waiting_index = PIERRE_NOWHERE;
  self->rank_link.data = self;
  pierre_target_bind (&self->target, property, clip_set->player, &funcs);
  pierre_track_init (&self->track, value);

  g_hash_table_insert (clip_set->parts, property, self);
  g_queue_push_tail_link (&clip_set->ranks[self->rank], &self->rank_link);
  add_awake (self);

  return self;
}

void
pierre_part_free (PierrePart *self)
{
  pierre_target_unbind (&self->target);
  pierre_track_clear (&self->track);
  g_free (self);
}

/* For sorting an array of parts in the order made. */
int
pierre_part_compare (gconstpointer a, gconstpointer b)
{
  guint first = (*(PierrePart *const *) a)->serial, second = (*(PierrePart *const *) b)->serial;

  return (first > second) - (first < second);
}
