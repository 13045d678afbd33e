/* SPDX-License-Identifier: MIT */

#pragma once

#if !defined(PIERRE_INSIDE) && !defined(PIERRE_COMPILATION)
#error "Only <pierre-ecs/pierre-ecs.h> can be included directly."
#endif

#include <glib-object.h>
#include <pierre-ecs/pierre-version.h>

G_BEGIN_DECLS

/**
 * PierreEasing:
 * @PIERRE_EASING_LINEAR: Moves at a steady speed.
 * @PIERRE_EASING_IN_QUAD: Speeds up along a parabola.
 * @PIERRE_EASING_OUT_QUAD: Slows down along a parabola.
 * @PIERRE_EASING_IN_OUT_QUAD: Speeds up and slows down along a parabola.
 * @PIERRE_EASING_IN_CUBIC: Speeds up along a cubic curve.
 * @PIERRE_EASING_OUT_CUBIC: Slows down along a cubic curve.
 * @PIERRE_EASING_IN_OUT_CUBIC: Speeds up and slows down along a cubic curve.
 * @PIERRE_EASING_IN_SINE: Speeds up along a sine curve.
 * @PIERRE_EASING_OUT_SINE: Slows down along a sine curve.
 * @PIERRE_EASING_IN_OUT_SINE: Speeds up and slows down along a sine curve.
 * @PIERRE_EASING_IN_EXPO: Speeds up along an exponential curve.
 * @PIERRE_EASING_OUT_EXPO: Slows down along an exponential curve.
 * @PIERRE_EASING_IN_OUT_EXPO: Speeds up and slows down along an exponential curve.
 * @PIERRE_EASING_IN_BACK: Backs up a little before it sets off.
 * @PIERRE_EASING_OUT_BACK: Overshoots a little, and comes back.
 * @PIERRE_EASING_IN_OUT_BACK: Backs up at the start, and overshoots at the end.
 * @PIERRE_EASING_IN_ELASTIC: Swings ever wider about the start, and then sets off.
 * @PIERRE_EASING_OUT_ELASTIC: Swings about the end, like a spring.
 * @PIERRE_EASING_IN_OUT_ELASTIC: Swings about both the start and the end.
 * @PIERRE_EASING_IN_BOUNCE: Bounces off the start, ever higher.
 * @PIERRE_EASING_OUT_BOUNCE: Bounces on the end, like a dropped ball.
 * @PIERRE_EASING_IN_OUT_BOUNCE: Bounces at both the start and the end.
 *
 * How the value of a [class@Tween] moves from its start to its end. These are the curves that
 * animation tools commonly have under the same names.
 *
 * Since: 1.1
 */
typedef enum
{
  PIERRE_EASING_LINEAR,
  PIERRE_EASING_IN_QUAD,
  PIERRE_EASING_OUT_QUAD,
  PIERRE_EASING_IN_OUT_QUAD,
  PIERRE_EASING_IN_CUBIC,
  PIERRE_EASING_OUT_CUBIC,
  PIERRE_EASING_IN_OUT_CUBIC,
  PIERRE_EASING_IN_SINE,
  PIERRE_EASING_OUT_SINE,
  PIERRE_EASING_IN_OUT_SINE,
  PIERRE_EASING_IN_EXPO,
  PIERRE_EASING_OUT_EXPO,
  PIERRE_EASING_IN_OUT_EXPO,
  PIERRE_EASING_IN_BACK,
  PIERRE_EASING_OUT_BACK,
  PIERRE_EASING_IN_OUT_BACK,
  PIERRE_EASING_IN_ELASTIC,
  PIERRE_EASING_OUT_ELASTIC,
  PIERRE_EASING_IN_OUT_ELASTIC,
  PIERRE_EASING_IN_BOUNCE,
  PIERRE_EASING_OUT_BOUNCE,
  PIERRE_EASING_IN_OUT_BOUNCE,
  PIERRE_EASING_IN_QUART,
  PIERRE_EASING_OUT_QUART,
  PIERRE_EASING_IN_OUT_QUART,
  PIERRE_EASING_IN_QUINT,
  PIERRE_EASING_OUT_QUINT,
  PIERRE_EASING_IN_OUT_QUINT,
  PIERRE_EASING_IN_CIRC,
  PIERRE_EASING_OUT_CIRC,
  PIERRE_EASING_IN_OUT_CIRC,
  PIERRE_EASING_EASE,
  PIERRE_EASING_EASE_IN,
  PIERRE_EASING_EASE_OUT,
  PIERRE_EASING_EASE_IN_OUT,
} PierreEasing;

/**
 * PIERRE_EASING_IN_QUART:
 *
 * Speeds up along a curve of the fourth power.
 *
 * Since: 1.2
 */

/**
 * PIERRE_EASING_OUT_QUART:
 *
 * Slows down along a curve of the fourth power.
 *
 * Since: 1.2
 */

/**
 * PIERRE_EASING_IN_OUT_QUART:
 *
 * Speeds up and slows down along a curve of the fourth power.
 *
 * Since: 1.2
 */

/**
 * PIERRE_EASING_IN_QUINT:
 *
 * Speeds up along a curve of the fifth power.
 *
 * Since: 1.2
 */

/**
 * PIERRE_EASING_OUT_QUINT:
 *
 * Slows down along a curve of the fifth power.
 *
 * Since: 1.2
 */

/**
 * PIERRE_EASING_IN_OUT_QUINT:
 *
 * Speeds up and slows down along a curve of the fifth power.
 *
 * Since: 1.2
 */

/**
 * PIERRE_EASING_IN_CIRC:
 *
 * Speeds up along a quarter circle.
 *
 * Since: 1.2
 */

/**
 * PIERRE_EASING_OUT_CIRC:
 *
 * Slows down along a quarter circle.
 *
 * Since: 1.2
 */

/**
 * PIERRE_EASING_IN_OUT_CIRC:
 *
 * Speeds up and slows down along a quarter circle.
 *
 * Since: 1.2
 */

/**
 * PIERRE_EASING_EASE:
 *
 * The `ease` of CSS: a quick start, and a long, gentle stop.
 *
 * Since: 1.2
 */

/**
 * PIERRE_EASING_EASE_IN:
 *
 * The `ease-in` of CSS.
 *
 * Since: 1.2
 */

/**
 * PIERRE_EASING_EASE_OUT:
 *
 * The `ease-out` of CSS.
 *
 * Since: 1.2
 */

/**
 * PIERRE_EASING_EASE_IN_OUT:
 *
 * The `ease-in-out` of CSS.
 *
 * Since: 1.2
 */

#define PIERRE_TYPE_EASING (pierre_easing_get_type ())

PIERRE_AVAILABLE_IN_1_1
GType pierre_easing_get_type (void);

PIERRE_AVAILABLE_IN_1_3
double pierre_easing_ease (PierreEasing self, double fraction);

G_END_DECLS
