cbuffer Lights : register(b3) { float4 lights[5]; };
Texture2D<float4> sampled : register(t1);
Texture2D<float> shadow : register(t70);
Texture2DMS<uint4, 4> loaded : register(t127);
TextureCube<float4> gathered : register(t5);
SamplerState plain : register(s2);
SamplerComparisonState comparing : register(s15);

float4 ps_textures(float4 position : SV_Position, float2 at : TEXCOORD3, uint sample_index : SV_SampleIndex,
                   out float depth : SV_Depth) : SV_Target2 {
  if (at.x < 0) discard;
  depth = shadow.SampleCmp(comparing, at, 0.5);
  return sampled.Sample(plain, at) + loaded.Load(at, sample_index) + gathered.Gather(plain, at.xyx) + lights[4];
}
