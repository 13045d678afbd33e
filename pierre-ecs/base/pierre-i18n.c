/* SPDX-License-Identifier: MIT */

#include "pierre-i18n-private.h"

#include <libintl.h>

/* The library has no init function, so the first message binds the text domain. */
const char *
pierre_gettext (const char *message)
{
  static gsize bound;

  if (g_once_init_enter (&bound))
    {
      bindtextdomain (GETTEXT_PACKAGE, LOCALEDIR);
      bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
      g_once_init_leave (&bound, TRUE);
    }

  return g_dgettext (GETTEXT_PACKAGE, message);
}
