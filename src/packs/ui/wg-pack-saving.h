/* Saves the pack under review as a zip, and its audit as a report. Either first looks for files
 * that have changed. */
#pragma once

#include "packs/ui/wg-audit-session.h"

/* Adds the actions "audit-save" and "audit-save-to". `session` is borrowed, and must outlive the
 * disposal of `page`. */
void wg_pack_saving_attach (GtkWidget *page, WgAuditSession *session);
