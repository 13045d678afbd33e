/* SPDX-License-Identifier: MIT */

/* A GTask would not do. It calls back only by way of a main loop, which is not the due time, and it
 * keeps its source object alive, so a timeline that was dropped would never end its waits. */

#include "pierre-wait-private.h"

#include "base/pierre-i18n-private.h"
#include "schedule/pierre-schedule-private.h"

typedef enum
{
  WAITING,
  ELAPSED,
  CANCELLED,
} Outcome;

struct _PierreWait
{
  PierreMember parent_instance;

  PierreTime deadline;
  Outcome outcome;
  GObject *timeline; /* set once it has left that */

  GAsyncReadyCallback callback;
  gpointer user_data;
  GThread *thread;
  GMainContext *context;
  GCancellable *cancellable;
  gulong cancelled_handler;
};

static void pierre_wait_result_init (GAsyncResultIface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (PierreWait,
                               pierre_wait,
                               PIERRE_TYPE_MEMBER,
                               G_IMPLEMENT_INTERFACE (G_TYPE_ASYNC_RESULT, pierre_wait_result_init))

/* The caller holds a reference. */
static void
end (PierreWait *self, Outcome outcome)
{
  if (self->outcome != WAITING)
    return;

  self->outcome = outcome;

  if (self->cancellable != NULL)
    g_signal_handler_disconnect (self->cancellable, self->cancelled_handler);

  pierre_member_cancel_quietly (PIERRE_MEMBER (self));

  if (self->callback != NULL)
    self->callback (self->timeline, G_ASYNC_RESULT (self), self->user_data);
}

static gboolean
end_cancelled (gpointer self)
{
  end (self, CANCELLED);

  return G_SOURCE_REMOVE;
}

static gboolean
end_if_cut_off (gpointer self)
{
  return pierre_seat_is_cut_off (pierre_member_get_seat (self)) ? end_cancelled (self)
                                                                : G_SOURCE_REMOVE;
}

/* Takes over a reference. Any thread may call this, and so may a dispose. */
static void
call_from_idle (PierreWait *self, GSourceFunc func)
{
  g_autoptr (GSource) idle = g_idle_source_new ();

  g_source_set_priority (idle, G_PRIORITY_DEFAULT);
  g_source_set_static_name (idle, "[pierre] cancelled wait");
  g_source_set_callback (idle, func, self, g_object_unref);
  g_source_attach (idle, self->context);
}

static void
on_cancelled (GCancellable *cancellable, gpointer self)
{
  call_from_idle (g_object_ref (self), end_cancelled);
}

/* A thread that is still in the handler when the wait ends is left with its reference. It must not
 * drop that, since the timeline could go with it. */
static void
release_wait (gpointer data, GClosure *closure)
{
  PierreWait *self = data;

  if (g_thread_self () == self->thread)
    g_object_unref (self);
  else
    call_from_idle (self, end_cancelled);
}

static void
pierre_wait_plan (const PierreMember *member, PierrePlan *plan)
{
  const PierreWait *self = (const PierreWait *) member;

  plan->timed = !g_cancellable_is_cancelled (self->cancellable);
  plan->due = self->deadline;
}

static void
pierre_wait_visit (PierreMember *member)
{
  PierreWait *self = (PierreWait *) member;

  if (!g_cancellable_is_cancelled (self->cancellable) &&
      pierre_time_is_reached_by (self->deadline,
                                 pierre_seat_get_instant (pierre_member_get_seat (member))))
    end (self, ELAPSED);
}

static void
pierre_wait_parent_changed (PierreMember *member, PierreMember *old_parent)
{
  PierreWait *self = PIERRE_WAIT (member);

  if (old_parent == NULL)
    return;

  g_set_object (&self->timeline, G_OBJECT (old_parent));

  if (self->outcome == WAITING)
    call_from_idle (g_object_ref (self), end_cancelled);
}

static gpointer
pierre_wait_get_user_data (GAsyncResult *result)
{
  return PIERRE_WAIT (result)->user_data;
}

static GObject *
pierre_wait_get_source_object (GAsyncResult *result)
{
  return g_object_ref (PIERRE_WAIT (result)->timeline);
}

static void
pierre_wait_result_init (GAsyncResultIface *iface)
{
  iface->get_user_data = pierre_wait_get_user_data;
  iface->get_source_object = pierre_wait_get_source_object;
}

static void
pierre_wait_finalize (GObject *object)
{
  PierreWait *self = PIERRE_WAIT (object);

  g_clear_object (&self->timeline);
  g_clear_object (&self->cancellable);
  g_main_context_unref (self->context);

  G_OBJECT_CLASS (pierre_wait_parent_class)->finalize (object);
}

static void
pierre_wait_class_init (PierreWaitClass *klass)
{
  PierreMemberClass *member_class = PIERRE_MEMBER_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = pierre_wait_finalize;

  member_class->plan = pierre_wait_plan;
  member_class->visit = pierre_wait_visit;
  member_class->parent_changed = pierre_wait_parent_changed;
}

static void
pierre_wait_init (PierreWait *self)
{
  self->thread = g_thread_self ();
  self->context = g_main_context_ref_thread_default ();
}

PierreWait *
pierre_wait_new (double ms,
                 GCancellable *cancellable,
                 GAsyncReadyCallback callback,
                 gpointer user_data)
{
  PierreWait *self = g_object_new (PIERRE_TYPE_WAIT, NULL);

  self->deadline = pierre_time_from_ms (ms);
  self->callback = callback;
  self->user_data = user_data;
  g_set_object (&self->cancellable, cancellable);

  return self;
}

/* To be called once it is on its timeline. */
void
pierre_wait_begin (PierreWait *self)
{
  /* g_cancellable_disconnect() would hang if another handler ran the main loop, and our idle. */
  if (self->cancellable != NULL)
    self->cancelled_handler =
        g_signal_connect_data (self->cancellable, "cancelled", G_CALLBACK (on_cancelled),
                               g_object_ref (self), release_wait, G_CONNECT_DEFAULT);

  if (g_cancellable_is_cancelled (self->cancellable))
    call_from_idle (g_object_ref (self), end_cancelled);
  else if (pierre_seat_is_cut_off (pierre_member_get_seat (self)))
    call_from_idle (g_object_ref (self), end_if_cut_off);
}

gboolean
pierre_wait_finish (PierreWait *self, GError **error)
{
  if (self->outcome != ELAPSED)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _("The wait was cancelled"));

  return self->outcome == ELAPSED;
}
