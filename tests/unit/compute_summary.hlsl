RWTexture2D<int> typed : register(u0);
RWByteAddressBuffer raw : register(u7);
groupshared uint scratch[10];

[numthreads(8, 4, 2)]
void cs_writes(uint3 id : SV_DispatchThreadID) {
  scratch[id.x] = id.y;
  GroupMemoryBarrierWithGroupSync();
  InterlockedMax(typed[id.xy], 1);
  raw.Store(0, scratch[id.z]);
}
