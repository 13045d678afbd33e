/* SPDX-License-Identifier: MIT */

#include "pierre-engine-private.h"

/**
 * PierreMember:
 *
 * Anything that can be put on a [class@Timeline].
 *
 * A [class@Spawner], a [class@Timer], a [class@TimerSet], a [class@Playback] and a timeline itself
 * are all members. Each can be paused, cancelled, named and saved in the same way. Only the library
 * derives from this class.
 *
 * A member has no clock. It gets its time from the timeline that it is on, or else from calls that
 * you make yourself, such as [method@Timer.tick].
 *
 * ```python
 * fuse = timeline.after(3000)
 * fuse.set_member_name("fuse")  # the timeline's saved state will hold it
 * fuse.set_paused(True)
 * fuse.cancel()
 * ```
 *
 * Since: 1.1
 */

typedef PierreSeat PierreMemberPrivate;

enum
{
  PROP_PARENT_TIMELINE = 1,
  PROP_PAUSED,
  PROP_LIFETIME_OWNER,
  PROP_MEMBER_NAME,
  N_PROPS
};

static GParamSpec *props[N_PROPS];

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (PierreMember, pierre_member, G_TYPE_OBJECT)

PierreSeat *
pierre_member_get_seat (gconstpointer member)
{
  return pierre_member_get_instance_private ((PierreMember *) member);
}

guint
pierre_member_tick (PierreMember *self, const char *function, double dt_ms)
{
  PierreSeat *seat = pierre_member_get_seat (self);
  guint count;

  if (G_UNLIKELY (seat->schedule != NULL))
    {
      g_critical ("%s: cannot tick a member of a timeline by hand", function);
      return 0;
    }

  if (G_UNLIKELY (seat->in_handler))
    return pierre_refuse_reentry (function);

  if (!pierre_check_delta (function, "dt_ms", &dt_ms) || seat->paused)
    return 0;

  g_object_ref (self);
  seat->in_handler = TRUE;
  seat->cut_off = seat->left_clock = FALSE;

  pierre_seat_begin_tick (seat);
  count = PIERRE_MEMBER_GET_CLASS (self)->tick (self, pierre_time_from_ms (dt_ms));

  seat->in_handler = FALSE;
  pierre_seat_replan (seat);
  g_object_unref (self);

  return count;
}

void
pierre_member_cancel_quietly (PierreMember *self)
{
  pierre_seat_cancel (pierre_member_get_seat (self), TRUE);
}

static void
mark_and_cancel (PierreSeat *seat, gboolean quietly)
{
  pierre_seat_mark_cancelled (seat, pierre_seat_get_home (seat));
  pierre_seat_cancel (seat, quietly);
}

void
pierre_member_supersede (PierreMember *self)
{
  mark_and_cancel (pierre_member_get_seat (self), TRUE);
}

void
pierre_member_set_leaving (PierreMember *self, gboolean leaving)
{
  pierre_member_get_seat (self)->leaving = leaving;
}

void
pierre_member_set_admit_func (PierreMember *timeline, PierreAdmitFunc admits)
{
  pierre_member_get_seat (timeline)->inner->admits = admits;
}

void
pierre_member_change_pause (PierreMember *self, gboolean paused)
{
  PierreSeat *seat = pierre_member_get_seat (self);

  if (seat->paused == paused)
    return;

  PIERRE_MEMBER_GET_CLASS (self)->set_paused (self, paused);
  pierre_seat_replan (seat);

  if (seat->paused == paused)
    g_object_notify_by_pspec (G_OBJECT (self), props[PROP_PAUSED]);
}

static void
pierre_member_real_begin_tick (PierreMember *self)
{
}

static void
pierre_member_real_plan (const PierreMember *self, PierrePlan *plan)
{
}

static void
pierre_member_real_set_paused (PierreMember *self, gboolean paused)
{
  PierreSeat *seat = pierre_member_get_seat (self);
  PierreTime now = pierre_seat_get_now (seat);

  seat->paused = paused;
  pierre_seat_set_now (seat, now);
}

static void
pierre_member_real_parent_changed (PierreMember *self, PierreMember *old_parent)
{
}

static void
pierre_member_get_property (GObject *object, guint prop_id, GValue *value, GParamSpec *pspec)
{
  PierreMember *self = PIERRE_MEMBER (object);

  switch (prop_id)
    {
    case PROP_PARENT_TIMELINE:
      g_value_set_object (value, pierre_member_get_parent_timeline (self));
      break;
    case PROP_PAUSED:
      g_value_set_boolean (value, pierre_member_get_paused (self));
      break;
    case PROP_LIFETIME_OWNER:
      g_value_set_object (value, pierre_member_get_lifetime_owner (self));
      break;
    case PROP_MEMBER_NAME:
      g_value_set_string (value, pierre_member_get_member_name (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_member_set_property (GObject *object, guint prop_id, const GValue *value, GParamSpec *pspec)
{
  PierreMember *self = PIERRE_MEMBER (object);

  switch (prop_id)
    {
    case PROP_PAUSED:
      pierre_member_set_paused (self, g_value_get_boolean (value));
      break;
    case PROP_LIFETIME_OWNER:
      pierre_member_set_lifetime_owner (self, g_value_get_object (value));
      break;
    case PROP_MEMBER_NAME:
      pierre_member_set_member_name (self, g_value_get_string (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_member_dispose (GObject *object)
{
  if (pierre_seat_stay_for_members (pierre_member_get_seat (object)))
    return;

  pierre_lifetime_unbind (object);
  pierre_seat_dispose (pierre_member_get_seat (object));

  G_OBJECT_CLASS (pierre_member_parent_class)->dispose (object);
}

static void
pierre_member_finalize (GObject *object)
{
  PierreSeat *seat = pierre_member_get_seat (object);

  if (seat->inner != NULL)
    pierre_schedule_forget_former_members (seat->inner);

  g_free (seat->name);
  g_clear_pointer (&seat->inner, pierre_schedule_free);

  G_OBJECT_CLASS (pierre_member_parent_class)->finalize (object);
}

static void
pierre_member_class_init (PierreMemberClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = pierre_member_get_property;
  object_class->set_property = pierre_member_set_property;
  object_class->dispose = pierre_member_dispose;
  object_class->finalize = pierre_member_finalize;

  klass->plan = pierre_member_real_plan;
  klass->begin_tick = pierre_member_real_begin_tick;
  klass->set_paused = pierre_member_real_set_paused;
  klass->parent_changed = pierre_member_real_parent_changed;

  /* Timeline derives from this class, so only the annotation can name it. */

  /**
   * PierreMember:parent-timeline: (type PierreTimeline)
   *
   * The timeline that the member is on, or %NULL.
   *
   * It is not notified when the member leaves because some object is being disposed.
   *
   * Since: 1.1
   */
  props[PROP_PARENT_TIMELINE] = g_param_spec_object ("parent-timeline", NULL, NULL,
                                                     PIERRE_TYPE_MEMBER, PIERRE_PARAM_READABLE);

  /**
   * PierreMember:paused:
   *
   * Whether time stands still for the member. It then emits nothing, and keeps the time that it
   * has left. Pausing a timeline holds all its members.
   *
   * The timeline of a [class@GameLoop] refuses a pause: use [method@GameLoop.pause].
   *
   * Since: 1.1
   */
  props[PROP_PAUSED] = g_param_spec_boolean ("paused", NULL, NULL, FALSE, PIERRE_PARAM_READWRITE);

  /**
   * PierreMember:lifetime-owner:
   *
   * An object that the member must not outlive, such as the enemy that it fires for. It is held
   * weakly, and when it is disposed, the member is cancelled.
   *
   * This is for C and Vala. In Python and GJS a handler that refers to the owner keeps it alive, so
   * put the owner's members in a [method@Timeline.group] and cancel that.
   *
   * Since: 1.1
   */
  props[PROP_LIFETIME_OWNER] =
      g_param_spec_object ("lifetime-owner", NULL, NULL, G_TYPE_OBJECT, PIERRE_PARAM_READWRITE);

  /**
   * PierreMember:member-name:
   *
   * The name by which [method@Timeline.lookup] finds the member, or %NULL. A timeline saves its
   * named members along with itself, and keeps them even when they have finished.
   *
   * No two members of one timeline have the same name. If the other has finished it loses the name,
   * and if it is to end with a widget that has just left its window, it ends now. Otherwise the new
   * name, or the new member, is refused with a critical.
   *
   * Since: 1.1
   */
  props[PROP_MEMBER_NAME] =
      g_param_spec_string ("member-name", NULL, NULL, NULL, PIERRE_PARAM_READWRITE);

  g_object_class_install_properties (object_class, N_PROPS, props);
  pierre_parent_pspec = props[PROP_PARENT_TIMELINE];
  pierre_name_pspec = props[PROP_MEMBER_NAME];
}

static void
pierre_member_init (PierreMember *self)
{
  pierre_member_get_seat (self)->link.data = self;
}

/**
 * pierre_member_cancel:
 * @self: a member
 *
 * Takes @self off its timeline, if it is on one. This acts at once, so an emit that is due later in
 * the same advance does not come.
 *
 * A timeline also cancels all its members, and they theirs. A cancelled member keeps its progress,
 * and goes on from there if it is added again. Restarting it does not put it back.
 *
 * If @self has a [property@Member:member-name], its timeline marks that name, so that a restore
 * cancels it too. So it does for the named members of a group that has no name.
 *
 * Since: 1.1
 */
void
pierre_member_cancel (PierreMember *self)
{
  g_return_if_fail (PIERRE_IS_MEMBER (self));

  mark_and_cancel (pierre_member_get_seat (self), FALSE);
}

/**
 * pierre_member_get_parent_timeline:
 * @self: a member
 *
 * Gets [property@Member:parent-timeline].
 *
 * Returns: (transfer none) (nullable): the timeline that @self is on
 *
 * Since: 1.1
 */
PierreTimeline *
pierre_member_get_parent_timeline (PierreMember *self)
{
  PierreSchedule *schedule;

  g_return_val_if_fail (PIERRE_IS_MEMBER (self), NULL);

  schedule = pierre_member_get_seat (self)->schedule;

  return schedule != NULL ? (PierreTimeline *) pierre_seat_get_member (schedule->owner) : NULL;
}

/**
 * pierre_member_get_paused:
 * @self: a member
 *
 * Gets [property@Member:paused].
 *
 * Returns: whether @self is paused
 *
 * Since: 1.1
 */
gboolean
pierre_member_get_paused (PierreMember *self)
{
  g_return_val_if_fail (PIERRE_IS_MEMBER (self), FALSE);

  return pierre_member_get_seat (self)->paused;
}

/**
 * pierre_member_set_paused:
 * @self: a member
 * @paused: whether time stands still for @self
 *
 * Sets [property@Member:paused].
 *
 * Since: 1.1
 */
void
pierre_member_set_paused (PierreMember *self, gboolean paused)
{
  PierreSeat *seat = pierre_member_get_seat (self);

  g_return_if_fail (PIERRE_IS_MEMBER (self));

  if (paused)
    pierre_seat_send_event (seat, PIERRE_EVENT_PAUSE);

  if (seat->paused == !!paused)
    return;

  g_object_ref (self);
  g_object_freeze_notify (G_OBJECT (self));
  pierre_member_change_pause (self, !!paused);

  if (!paused)
    pierre_seat_send_event (seat, PIERRE_EVENT_SET_GOING);

  g_object_thaw_notify (G_OBJECT (self));
  g_object_unref (self);
}

/**
 * pierre_member_get_lifetime_owner:
 * @self: a member
 *
 * Gets [property@Member:lifetime-owner].
 *
 * Returns: (transfer none) (nullable): the owner, while it lives
 *
 * Since: 1.1
 */
GObject *
pierre_member_get_lifetime_owner (PierreMember *self)
{
  g_return_val_if_fail (PIERRE_IS_MEMBER (self), NULL);

  return pierre_lifetime_get_owner (self);
}

/**
 * pierre_member_set_lifetime_owner:
 * @self: a member
 * @lifetime_owner: (nullable): the object that @self must not outlive
 *
 * Sets [property@Member:lifetime-owner].
 *
 * Since: 1.1
 */
void
pierre_member_set_lifetime_owner (PierreMember *self, GObject *lifetime_owner)
{
  g_return_if_fail (PIERRE_IS_MEMBER (self));
  g_return_if_fail (lifetime_owner == NULL || G_IS_OBJECT (lifetime_owner));

  if (pierre_lifetime_get_owner (self) == lifetime_owner)
    return;

  pierre_lifetime_unbind (self);

  if (lifetime_owner != NULL)
    pierre_lifetime_bind (self, lifetime_owner, (void (*) (gpointer)) pierre_member_cancel_quietly);

  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_LIFETIME_OWNER]);
}

/**
 * pierre_member_get_member_name:
 * @self: a member
 *
 * Gets [property@Member:member-name].
 *
 * Returns: (nullable): the name
 *
 * Since: 1.1
 */
const char *
pierre_member_get_member_name (PierreMember *self)
{
  g_return_val_if_fail (PIERRE_IS_MEMBER (self), NULL);

  return pierre_member_get_seat (self)->name;
}

/**
 * pierre_member_set_member_name:
 * @self: a member
 * @member_name: (nullable): the name
 *
 * Sets [property@Member:member-name].
 *
 * Since: 1.1
 */
void
pierre_member_set_member_name (PierreMember *self, const char *member_name)
{
  g_return_if_fail (PIERRE_IS_MEMBER (self));
  g_return_if_fail (member_name == NULL || g_utf8_validate (member_name, -1, NULL));

  pierre_seat_rename (pierre_member_get_seat (self), member_name, G_STRFUNC);
}
