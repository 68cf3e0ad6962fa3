/* `weight`, of 256, is the share of `b`. Two channels are done in each multiplication. */
PURE uint
blend (uint a, uint b, uint weight)
{
  uint rest = 256U - weight;
  uint even = (a & 0x00FF00FFU) * rest + (b & 0x00FF00FFU) * weight + 0x00800080U;
  uint odd = ((a >> 8) & 0x00FF00FFU) * rest + ((b >> 8) & 0x00FF00FFU) * weight + 0x00800080U;

  return ((even >> 8) & 0x00FF00FFU) | (odd & 0xFF00FF00U);
}
