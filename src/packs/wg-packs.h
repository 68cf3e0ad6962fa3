/* HD texture packs: auditing, comparing, reviewing and collecting replacements. */
#pragma once

#include "core/wg-registry.h"

extern const WgSubject wg_packs_subject;
