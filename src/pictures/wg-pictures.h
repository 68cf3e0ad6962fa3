/* Picture files. */
#pragma once

#include "core/wg-registry.h"

extern const WgSubject wg_pictures_subject;
