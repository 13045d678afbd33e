/* SPDX-License-Identifier: MIT */

/* One property of a sequence: whether it is awake, and how it stands against other playbacks. */

#include "pierre-part-private.h"

/* Takes it from wherever it is, awake or asleep. */
static void
take_out (PierrePart *self)
{
  if (self->index != PIERRE_NOWHERE)
    {
      self->score->awake->pdata[self->index] = NULL;
      return;
    }

  for (guint heap = PIERRE_BY_END; heap <= PIERRE_BY_START; heap++)
    pierre_heap_remove (self->score->sleeping[heap], &self->sleeping_indexes[heap]);
}

static void
add_awake (PierrePart *self)
{
  self->index = self->score->awake->len;
  g_ptr_array_add (self->score->awake, self);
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
  GArray **heaps = self->score->sleeping;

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
  self->score->n_lost -= is_lost (self);
  g_queue_unlink (&self->score->ranks[self->rank], &self->rank_link);

  if (self->waiting_index != PIERRE_NOWHERE)
    pierre_heap_remove (self->score->waiting, &self->waiting_index);

  self->waiting_index = PIERRE_NOWHERE;
}

/* Also follows up a change to its clips, or to who holds the property. */
void
pierre_part_set_standing (PierrePart *self, PierreRank rank, gboolean sets)
{
  drop_standing (self);
  self->rank = rank;
  self->sets = sets;
  self->score->n_lost += is_lost (self);
  g_queue_push_tail_link (&self->score->ranks[rank], &self->rank_link);

  if (rank == PIERRE_RANK_NEWEST && !self->target.holds)
    pierre_heap_add (self->score->waiting, &self->waiting_index, self->track.first_ms);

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
  GHashTable *parts = self->score->parts;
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
  const PierrePlayer *player = self->score->player;
  G_GNUC_UNUSED g_autoptr (PierrePlayback) held = g_object_ref (player->playback);

  if (pierre_seat_is_on_timeline (player->seat) && pierre_player_has_begun (player) &&
      pierre_track_is_reached (&self->track, pierre_player_get_position_ms (player)))
    pierre_part_take (self);
}

static gboolean
get_motion (PierreTarget *target, PierreMotion *motion)
{
  PierrePart *self = PIERRE_PART_OF (target, target);
  const PierrePlayer *player = self->score->player;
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

/* Its order is no longer the newest. One that is pending has yet to count. */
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
pierre_score_end_if_empty (PierreScore *self)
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
  PierreScore *score = self->score;

  if (taken_over)
    {
      give_way (self, FALSE);
      return;
    }

  take_out (self);
  drop_standing (self);
  g_hash_table_remove (score->parts, target->property);
  pierre_score_end_if_empty (score);
}

/* The score owns it. */
PierrePart *
pierre_part_new (PierreScore *score, PierreProperty *property, const PierreValue *value)
{
  static const PierreTargetFuncs funcs = { get_motion, on_lost, catch_up, on_outranked };
  PierrePart *self = g_new0 (PierrePart, 1);

  self->score = score;
  self->serial = score->n_made++;
  self->rank = PIERRE_RANK_PENDING;
  self->waiting_index = PIERRE_NOWHERE;
  self->rank_link.data = self;
  pierre_target_bind (&self->target, property, score->player, &funcs);
  pierre_track_init (&self->track, value);

  g_hash_table_insert (score->parts, property, self);
  g_queue_push_tail_link (&score->ranks[self->rank], &self->rank_link);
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
