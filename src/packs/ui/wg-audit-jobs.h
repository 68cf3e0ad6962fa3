/* The audit page's long jobs: saving a report, and collecting an upscaler's results. */
#pragma once

#include "packs/wg-audit.h"
#include "packs/wg-reviews.h"
#include "shell/wg-workspace.h"

/* As CSV if `path` ends so, and otherwise as HTML. */
void wg_audit_jobs_save_report (WgWorkspace *workspace,
                                WgAudit *audit,
                                WgReviews *reviews,
                                const char *path);
/* Into `output` if that is empty, and otherwise into a new folder in it. What is left out goes to
 * the list of problems. */
void wg_audit_jobs_collect (WgWorkspace *workspace,
                            WgAudit *audit,
                            WgReviews *reviews,
                            const char *folder,
                            const char *output);
