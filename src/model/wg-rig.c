#include "model/wg-rig.h"

WgRig *
wg_rig_new (gconstpointer data)
{
  WgRig *rig = g_new (WgRig, 1);

  *rig = (WgRig){
    .joints = g_array_new (FALSE, FALSE, sizeof (WgJoint)),
    .weights = g_array_new (FALSE, TRUE, sizeof (WgJointWeights)),
    .space = WG_IDENTITY,
    .clips = g_ptr_array_new (),
    .data = data,
  };
  return rig;
}

void
wg_rig_free (WgRig *rig)
{
  g_return_if_fail (rig != NULL);

  g_array_unref (rig->joints);
  g_array_unref (rig->weights);
  g_ptr_array_unref (rig->clips);
  g_free (rig);
}

void
wg_joint_weights_add (WgJointWeights *weights, guint16 joint, float weight)
{
  g_return_if_fail (weights != NULL);

  guint place = 0;

  if (!(weight > 0))
    return;
  while (place < weights->count && weights->joints[place] != joint)
    place++;
  if (place < weights->count)
    weight += weights->weights[place];
  else if (place < WG_MOST_JOINT_WEIGHTS)
    weights->count++;
  else if (weight <= weights->weights[--place])
    return;
  for (; place > 0 && weights->weights[place - 1] < weight; place--)
    {
      weights->joints[place] = weights->joints[place - 1];
      weights->weights[place] = weights->weights[place - 1];
    }
  weights->joints[place] = joint;
  weights->weights[place] = weight;
}
