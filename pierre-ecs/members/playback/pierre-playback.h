/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <gio/gio.h>
#include <pierre-ecs/schedule/pierre-member.h>

G_BEGIN_DECLS

/**
 * PierreRepeatMode:
 * @PIERRE_REPEAT_MODE_ONCE: It stops there, and is finished.
 * @PIERRE_REPEAT_MODE_LOOP: It goes on from the other end.
 * @PIERRE_REPEAT_MODE_ALTERNATE: It turns round, by changing the sign of its speed.
 *
 * What a [class@Playback] does when it reaches an end.
 *
 * Since: 1.1
 */
typedef enum
{
  PIERRE_REPEAT_MODE_ONCE,
  PIERRE_REPEAT_MODE_LOOP,
  PIERRE_REPEAT_MODE_ALTERNATE,
} PierreRepeatMode;

#define PIERRE_TYPE_REPEAT_MODE (pierre_repeat_mode_get_type ())
#define PIERRE_TYPE_PLAYBACK (pierre_playback_get_type ())

PIERRE_AVAILABLE_IN_1_1
GType pierre_repeat_mode_get_type (void);

PIERRE_AVAILABLE_IN_1_1
G_DECLARE_DERIVABLE_TYPE (PierrePlayback, pierre_playback, PIERRE, PLAYBACK, PierreMember)

/**
 * PierrePlaybackClass:
 * @parent_class: The parent class.
 *
 * The class of [class@Playback]. Only the library derives from it, and any release may change it.
 *
 * Since: 1.1
 */
struct _PierrePlaybackClass
{
  PierreMemberClass parent_class;
};

PIERRE_AVAILABLE_IN_1_1
PierrePlayback *pierre_playback_new (double duration_ms);

PIERRE_AVAILABLE_IN_1_1
void pierre_playback_tick (PierrePlayback *self, double dt_ms);
PIERRE_AVAILABLE_IN_1_1
void pierre_playback_restart (PierrePlayback *self);
PIERRE_AVAILABLE_IN_1_2
void pierre_playback_skip (PierrePlayback *self);

PIERRE_AVAILABLE_IN_1_2
void pierre_playback_wait_async (PierrePlayback *self,
                                 GCancellable *cancellable,
                                 GAsyncReadyCallback callback,
                                 gpointer user_data);
PIERRE_AVAILABLE_IN_1_2
gboolean pierre_playback_wait_finish (PierrePlayback *self, GAsyncResult *result, GError **error);

PIERRE_AVAILABLE_IN_1_1
void pierre_playback_add_marker (PierrePlayback *self, const char *name, double at_ms);
PIERRE_AVAILABLE_IN_1_1
void pierre_playback_remove_markers (PierrePlayback *self, const char *name);

PIERRE_AVAILABLE_IN_1_1
double pierre_playback_get_duration_ms (PierrePlayback *self);
PIERRE_AVAILABLE_IN_1_1
void pierre_playback_set_duration_ms (PierrePlayback *self, double duration_ms);

PIERRE_AVAILABLE_IN_1_1
double pierre_playback_get_position_ms (PierrePlayback *self);
PIERRE_AVAILABLE_IN_1_1
void pierre_playback_set_position_ms (PierrePlayback *self, double position_ms);

PIERRE_AVAILABLE_IN_1_1
double pierre_playback_get_speed (PierrePlayback *self);
PIERRE_AVAILABLE_IN_1_1
void pierre_playback_set_speed (PierrePlayback *self, double speed);

PIERRE_AVAILABLE_IN_1_1
PierreRepeatMode pierre_playback_get_repeat_mode (PierrePlayback *self);
PIERRE_AVAILABLE_IN_1_1
void pierre_playback_set_repeat_mode (PierrePlayback *self, PierreRepeatMode repeat_mode);

PIERRE_AVAILABLE_IN_1_1
double pierre_playback_get_fraction (PierrePlayback *self);

PIERRE_AVAILABLE_IN_1_1
double pierre_playback_get_frame_position_ms (PierrePlayback *self);

PIERRE_AVAILABLE_IN_1_1
gboolean pierre_playback_get_finished (PierrePlayback *self);

PIERRE_AVAILABLE_IN_1_2
guint pierre_playback_get_repeat_count (PierrePlayback *self);
PIERRE_AVAILABLE_IN_1_2
void pierre_playback_set_repeat_count (PierrePlayback *self, guint repeat_count);

PIERRE_AVAILABLE_IN_1_2
guint pierre_playback_get_ends_reached (PierrePlayback *self);

PIERRE_AVAILABLE_IN_1_2
gboolean pierre_playback_get_in_steps (PierrePlayback *self);
PIERRE_AVAILABLE_IN_1_2
void pierre_playback_set_in_steps (PierrePlayback *self, gboolean in_steps);

PIERRE_AVAILABLE_IN_1_3
gboolean pierre_playback_get_essential (PierrePlayback *self);
PIERRE_AVAILABLE_IN_1_3
void pierre_playback_set_essential (PierrePlayback *self, gboolean essential);

PIERRE_AVAILABLE_IN_1_3
void pierre_stop_animating (GObject *object, const char *property);

G_END_DECLS
