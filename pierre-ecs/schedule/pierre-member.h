/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <glib-object.h>
#include <pierre-ecs/pierre-version.h>

G_BEGIN_DECLS

#define PIERRE_TYPE_MEMBER (pierre_member_get_type ())

PIERRE_AVAILABLE_IN_1_1
G_DECLARE_DERIVABLE_TYPE (PierreMember, pierre_member, PIERRE, MEMBER, GObject)

typedef struct _PierreTimeline PierreTimeline;

#ifndef __GI_SCANNER__
struct _PierreDescription;
struct _PierreFrame;
struct _PierrePlan;
struct _PierreTime;
#endif

/**
 * PierreMemberClass:
 * @parent_class: The parent class.
 *
 * The class of [class@Member]. Only the library derives from it, and any release may change it.
 *
 * Since: 1.1
 */
struct _PierreMemberClass
{
  GObjectClass parent_class;

#ifndef __GI_SCANNER__
  /*< private >*/

  /* What saved state calls this kind of member. Without a name it is neither listed nor saved. */
  const char *kind;

  /* Says when the member next needs a call. Changes nothing. */
  void (*plan) (const PierreMember *self, struct _PierrePlan *plan);
  /* Says how it stands, for a person. Changes nothing. */
  void (*describe) (PierreMember *self, struct _PierreDescription *description);
  /* Forgets what counted only for the last tick or advance. Runs no handler. */
  void (*begin_tick) (PierreMember *self);
  /* Passes the time of a tick by hand, and does all that falls due in it. */
  guint (*tick) (PierreMember *self, struct _PierreTime dt);
  /* On a timeline, does what is due at this very instant: at most one emit. */
  void (*visit) (PierreMember *self);
  /* Answers a plan that asks for the end of the advance. */
  void (*end_advance) (PierreMember *self);
  /* Answers one that asks for frames. Returns TRUE if it is moving, so that its plan still holds. */
  gboolean (*show_frame) (PierreMember *self, const struct _PierreFrame *frame);

  /* Called for a real change only. An override chains up, unless it refuses. */
  void (*set_paused) (PierreMember *self, gboolean paused);
  /* It has joined a timeline, or left @old_parent. Runs no handler. */
  void (*parent_changed) (PierreMember *self, PierreMember *old_parent);
  /* Takes a PierreMemberEvent. It may be NULL. */
  void (*handle_event) (PierreMember *self, guint event);

  /* For a member that has a kind: all of its state but the pause. restore() is only given what
   * check() has accepted, with notifications frozen, and runs no handler. */
  void (*save) (PierreMember *self, GVariantBuilder *builder);
  gboolean (*check) (PierreMember *self, GVariant *state, GError **error);
  void (*restore) (PierreMember *self, GVariant *state);
#endif
};

PIERRE_AVAILABLE_IN_1_1
void pierre_member_cancel (PierreMember *self);

PIERRE_AVAILABLE_IN_1_1
PierreTimeline *pierre_member_get_parent_timeline (PierreMember *self);

PIERRE_AVAILABLE_IN_1_1
gboolean pierre_member_get_paused (PierreMember *self);
PIERRE_AVAILABLE_IN_1_1
void pierre_member_set_paused (PierreMember *self, gboolean paused);

PIERRE_AVAILABLE_IN_1_1
GObject *pierre_member_get_lifetime_owner (PierreMember *self);
PIERRE_AVAILABLE_IN_1_1
void pierre_member_set_lifetime_owner (PierreMember *self, GObject *lifetime_owner);

PIERRE_AVAILABLE_IN_1_1
const char *pierre_member_get_member_name (PierreMember *self);
PIERRE_AVAILABLE_IN_1_1
void pierre_member_set_member_name (PierreMember *self, const char *member_name);

PIERRE_AVAILABLE_IN_1_3
char *pierre_member_describe (PierreMember *self);

PIERRE_AVAILABLE_IN_1_1
GVariant *pierre_member_save_state (PierreMember *self);
PIERRE_AVAILABLE_IN_1_1
gboolean pierre_member_restore_state (PierreMember *self, GVariant *state, GError **error);

G_END_DECLS
