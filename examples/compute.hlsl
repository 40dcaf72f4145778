Buffer<uint> visibility : register(t0);
Buffer<uint4> dots : register(t1);  // x, y and colour
RWBuffer<uint> arguments : register(u0);
RWBuffer<uint> visible : register(u1);

// Lists the visible dots, and counts them into the arguments of the next dispatch.
[numthreads(4, 1, 1)]
void cs_cull(uint3 thread : SV_DispatchThreadID) {
  if (visibility[thread.x] == 0) return;
  uint place;
  InterlockedAdd(arguments[0], 1, place);
  visible[place] = thread.x;
}

Buffer<uint> listed : register(t0);
RWTexture2D<unorm float4> picture : register(u0);

// One group paints one dot.
[numthreads(4, 4, 1)]
void cs_paint(uint3 group : SV_GroupID, uint3 thread : SV_GroupThreadID) {
  uint4 dot = dots[listed[group.x]];
  picture[dot.xy + thread.xy] = float4((dot.zzzz >> uint4(0, 8, 16, 24)) & 255) / 255;
}
