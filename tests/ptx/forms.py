"""The forms of PTX instructions, and of mma.h, that are compared with an NVIDIA GPU.

In a pattern, (a|b|) stands for each of its alternatives. $KIND is an input that operands.py makes,
and $=KIND an output. T is the instruction's last type, D its first, and W is twice as wide as T.
$global:KIND, and likewise shared, local or generic, is the address of 32 bytes of that kind, which
belong to the thread and count as outputs too. $scratch is shared memory that does not count, and
$uniform a global address that all threads have. A pattern that starts with wmma:: names a function
of wmma.cuh.
"""

from __future__ import annotations

INT = "(u16|s16|u32|s32|u64|s64)"
WORD = "(u32|s32)"
LONG = "(u32|s32|u64|s64)"
BITS = "(b16|b32|b64)"
ROUND = "(rn|rz|rm|rp)"
WHOLE = "(rni|rzi|rmi|rpi)"
HALF, BRAIN = "(f16|f16x2)", "(bf16|bf16x2)"
ORDERED = "eq|ne|lt|le|gt|ge"
COMPARE = f"({ORDERED}|equ|neu|ltu|leu|gtu|geu|num|nan)"
ONE, TWO, THREE = "$=T, $T", "$=T, $T, $T", "$=T, $T, $T, $T"


def vector(operand: str, count: int) -> str:
    return "{" + ", ".join([operand] * count) + "}"


INTEGER = [
    f"(add|sub|min|max|div|rem|mul.lo|mul.hi).{INT} {TWO}",
    f"(add|sub).sat.s32 {TWO}",
    f"(add|min|max).(u16x2|s16x2) {TWO}",
    f"(min|max).relu.(s32|s16x2) {TWO}",
    f"(mad.lo|mad.hi|sad).{INT} {THREE}",
    "mul.wide.(u16|s16|u32|s32) $=W, $T, $T",
    "mad.wide.(u16|s16|u32|s32) $=W, $T, $T, $W",
    f"mul24.(lo|hi).{WORD} {TWO}",
    f"mad24.(lo|hi).{WORD} {THREE}",
    f"(mad|mad24).hi.sat.s32 {THREE}",
    f"(abs|neg).(s16|s32|s64) {ONE}",
    f"(dp4a|dp2a.lo|dp2a.hi).{WORD}.{WORD} {THREE}",
    *(
        pattern
        for t in ("u32", "s32", "u64", "s64")
        for pattern in (
            f"(add|sub).cc.{t} {TWO}; (addc|subc).cc.{t} {TWO}; (addc|subc).{t} {TWO}",
            f"mad.(lo|hi).cc.{t} {THREE}; madc.(lo|hi).cc.{t} {THREE}; madc.hi.{t} {THREE}",
        )
    ),
    f"add.cc.u32 {TWO}; addc.u32 {TWO}; madc.lo.u32 {THREE}; addc.u64 {TWO}",
]

LOGIC = [
    f"(and|or|xor).(pred|b16|b32|b64) {TWO}",
    f"(not|mov).(pred|b16|b32|b64) {ONE}",
    f"cnot.{BITS} {ONE}",
    "(popc|clz).(b32|b64) $=u32, $T",
    f"brev.(b32|b64) {ONE}",
    f"bfind(|.shiftamt).{LONG} $=u32, $T",
    "fns.b32 $=T, $T, $lane, $offset",
    f"bfe.{LONG} $=T, $T, $field, $field",
    "bfi.(b32|b64) $=T, $T, $T, $field, $field",
    "bfe.(u32|s32) $=T, $T, $count, $count",
    "bfi.b32 $=T, $T, $T, $count, $count",
    f"szext.(clamp|wrap).{WORD} $=T, $T, $count",
    "bmsk.(clamp|wrap).b32 $=T, $count, $count",
    f"shl.{BITS} $=T, $T, $count",
    "shr.(b16|b32|b64|u16|s16|u32|s32|u64|s64) $=T, $T, $count",
    "shf.(l|r).(clamp|wrap).b32 $=T, $T, $T, $count",
    f"lop3.b32 {THREE}, (0|0x1b|0x80|0x96|0xca|0xe8|0xea|0xfe|255)",
    "lop3.(and|or).b32 $=T|$=pred, $T, $T, $T, 0x80, $pred",
    f"prmt.b32(|.f4e|.b4e|.rc8|.ecl|.ecr|.rc16) {THREE}",
]

MOVE = [
    f"mov.(u16|s16|u32|s32|u64|s64|f32|f64) {ONE}",
    "mov.b32 $=T, {$b16, $b16}; mov.b32 {$=b16, $=b16}, $T; mov.b32 {_, $=b16}, $T",
    "mov.b64 $=T, {$b32, $b32}; mov.b64 {$=b32, $=b32}, $T",
    f"mov.b64 $=T, {vector('$b16', 4)}; mov.b64 {vector('$=b16', 4)}, $T",
    ".reg .b8 b<4>; mov.b32 {b0, b1, b2, b3}, $T; mov.b16 $=T, {b3, b0}; cvt.s32.s8 $=D, b2",
    ".reg .b128 w; mov.b128 w, {$b64, $b64}; mov.b128 {$=b64, $=b64}, w",
    ".reg .v2 .b32 v; mov.b32 v.x, $T; mov.b32 v.y, $T; mov.b64 $=T, v; mov.b32 $=T, v.g",
    "mov.u32 $=T, (017|0b101|0xFFFFFFFFU|-5|~7|!3|1<<4|2+3*4|-7/2|-8>>1|3>2?5:6|WARP_SZ)",
    "mov.(f32|f64) $=T, (1.5|-0.1|1e-3|0d400921FB54442D18)",
    f"add.(f32|f64) {ONE}, (1.0/3.0|+2.5e-1*3.0|0f3F800000|0d3FF0000000000001)",
    "mov.f32 $=T, 0f3DCCCCCD; add.u32 $=T, $T, -3; and.b64 $=T, $T, 0xffff0000ffff",
    ".reg .v2 .u32 v; mov.v2.u32 v, {$T, $T}; mov.v2.u32 {$=T, $=T}, {v.y, v.x}",
    *(
        f".reg .u32 a, b; mov.u32 a, %%{n}; mov.u32 b, %%n{n}; setp.lt.u32 $=pred, a, b"
        for n in ("smid", "warpid")
    ),
    ".reg .u64 t; mov.u64 t, %%(clock64|globaltimer); setp.ne.u64 $=pred, t, 0",
    "mov.b32 $=T, 0f3F800000; mov.b64 $=T, 0d3FF0000000000000; mov.pred $=T, 1",
    "mov.u32 $=T, %%(tid|ntid|ctaid|nctaid).(x|y|z)",
    "mov.u32 $=T, %%(laneid|lanemask_eq|lanemask_lt|lanemask_le|lanemask_gt|lanemask_ge)",
    "cvt.u64.u32 $=D, %%tid.x; mov.u16 $=T, %%ntid.x",
    ".reg .u32 n, s; .reg .pred p; mov.u32 n, $lane; mov.u32 s, 0; again: setp.eq.u32 p, n, 0;"
    " @p bra done; mad.lo.u32 s, s, 3, n; sub.u32 n, n, 1; bra.uni again; done: mov.u32 $=T, s",
    ".reg .u32 t; mov.u32 t, $T; { .reg .u32 t; mov.u32 t, 9; @!$pred mov.u32 t, 4;"
    " mov.u32 $=T, t; } mov.u32 $=T, t",
]

COMPARISON = [
    f"setp.({ORDERED}).(s16|u32|s32|s64) $=pred, $T, $T",
    "setp.(lo|ls|hi|hs).(u16|u32|u64) $=pred, $T, $T",
    f"setp.(eq|ne).{BITS} $=pred|$=pred, $T, $T",
    f"setp.{COMPARE}.(f32|f64|f16) $=pred, $T, $T",
    "setp.(lt|equ).(ftz.f32|ftz.f16|bf16) $=pred, $T, $T",
    "setp.lt.(and|or|xor).(s32|f32|f16x2) $=pred|$=pred, $T, $T, (|!)$pred",
    "setp.(ge|neu).(f16x2|ftz.f16x2|bf16x2) $=pred|$=pred, $T, $T",
    "set.(lt|eq).(u32|s32|f32|f16|bf16).(s16|u32|s64|f32|f64) $=D, $T, $T",
    "set.gtu.(and|xor).ftz.(u32|f32).f32 $=D, $T, $T, !$pred",
    "set.(le|nan).(f16|u16|s32).f16 $=D, $T, $T",
    "set.(le|nan).(u16|s32).bf16 $=D, $T, $T",
    "set.(eq|gtu)(|.ftz).(f16x2|u32).f16x2 $=D, $T, $T",
    "set.(eq|gtu).(bf16x2|u32).bf16x2 $=D, $T, $T",
    "selp.(b16|s16|u32|b64|f32|f64) $=T, $T, $T, $pred",
    "slct.(b16|u32|f64).(s32|f32) $=D, $D, $D, $T",
    "slct.ftz.u32.f32 $=D, $D, $D, $T",
    "testp.(finite|infinite|number|notanumber|normal|subnormal).(f32|f64) $=pred, $T",
]

FLOAT = [
    f"(add|sub|mul)(|.rn|.rz|.rm|.rp)(.f32|.ftz.f32|.f64) {TWO}",
    f"(add|sub|mul)(|.rz)(|.ftz).sat.f32 {TWO}",
    f"(fma|mad).{ROUND}(.f32|.ftz.f32|.sat.f32|.f64) {THREE}",
    f"div.{ROUND}(.f32|.ftz.f32|.f64) {TWO}",
    f"(rcp|sqrt).{ROUND}(.f32|.ftz.f32|.f64) {ONE}",
    f"(abs|neg)(.f32|.ftz.f32|.f64) {ONE}",
    f"(min|max)(|.ftz)(|.NaN)(|.xorsign.abs).(f32|f16|f16x2) {TWO}",
    f"(min|max)(|.NaN)(|.xorsign.abs).{BRAIN} {TWO}",
    f"(min|max).f64 {TWO}",
    f"(mul|div).{ROUND}.ftz.f32 $=T, $least_f32, $one_f32",
    f"fma.{ROUND}.ftz.f32 $=T, $least_f32, $one_f32, 0f00000000",
    "mul.ftz.f16 $=T, $least_f16, $one_f16",
    f"copysign.(f32|f64) {TWO}",
    f"(add|sub|mul)(|.rn.ftz|.sat).{HALF} {TWO}",
    f"(add|sub|mul)(|.rn).{BRAIN} {TWO}",
    f"fma.rn(|.ftz)(|.sat|.relu).{HALF} {THREE}",
    f"fma.rn(|.relu).{BRAIN} {THREE}",
    f"(abs|neg)(.f16|.f16x2|.ftz.f16|.ftz.f16x2|.bf16|.bf16x2) {ONE}",
]

# With each, how far two results may be apart: twice the manual's relative and absolute bounds.
APPROXIMATE = {
    f"(rcp|sqrt|rsqrt|ex2).approx(|.ftz).f32 {ONE}": (2**-21, 2**-148),
    f"div.(approx|full)(|.ftz).f32 {TWO}": (2**-21, 2**-148),
    f"lg2.approx(|.ftz).f32 {ONE}": (2**-21, 2**-21),
    "(sin|cos).approx(|.ftz).f32 $=T, $angle": (0, 2**-19.5),
    f"tanh.approx.f32 {ONE}": (2**-10, 0),
    f"(rcp|rsqrt).approx.ftz.f64 {ONE}": (2**-19, 0),
    f"rsqrt.approx.f64 {ONE}": (2**-50, 0),
    f"(ex2|tanh).approx.{HALF} {ONE}": (2**-8.9, 2**-24),
    f"(ex2.approx.ftz|tanh.approx).{BRAIN} {ONE}": (2**-6, 0),
}

ANY_INT = "(u8|s8|u16|s16|u32|s32|u64|s64)"
CONVERT = [
    f"cvt.{ANY_INT}.{ANY_INT} $=D, $T",
    "cvt.sat.(u8|s8|u16|s16).(u32|s32|u64|s64) $=D, $T",
    "cvt.sat.(u32.s32|s32.u32|u64.s64|s64.u64|u32.s64|s32.s64|s32.u64|u64.s8|s8.u8) $=D, $T",
    "cvt.(s8|u8|s16|u16).s32 $=u32, $T; cvt.s32.s8 $=u64, $u32",
    f"cvt.{WHOLE}.(s32|u64).(f16|bf16|f32|f64) $=D, $T",
    "cvt.rni.(u8|s8|u16|s16|u32|s64).(f16|f32|f64) $=D, $T",
    "cvt.rzi.(u16|s16|u32|s64).bf16 $=D, $T",
    "cvt.(rmi|rpi).ftz(|.sat).s32.f32 $=D, $T",
    f"cvt.{ROUND}.(f16|bf16|f32|f64).(s32|u64) $=D, $T",
    "cvt.rn.(f16|f32|f64).(u8|s8|u16|s16|u32|s64) $=D, $T",
    "cvt.rn.sat.(f16|f32|f64).s32 $=D, $T",
    f"cvt.{WHOLE}.(f16.f16|bf16.bf16|f32.f32|ftz.f32.f32|f64.f64) $=D, $T",
    "cvt.(sat.f16.f16|sat.f32.f32|ftz.f32.f32|sat.f64.f64|rni.sat.f32.f32|f32.f32) $=D, $T",
    f"cvt.{ROUND}.(f16.f32|bf16.f32|f16.f64|bf16.f64|f32.f64|f16.bf16|bf16.f16) $=D, $T",
    "cvt.(rn|rp).(ftz|sat).(f16.f32|f32.f64) $=D, $T",
    "cvt.(f32.f16|f32.bf16|f64.f16|f64.bf16|f64.f32|ftz.f64.f32|sat.f32.f16|ftz.f32.bf16) $=D, $T",
    "cvt.rp.ftz.(bf16.f32|f16.f32) $=D, $T; cvt.ftz.f32.f16 $=D, $T",
    "cvt.(rn|rz)(.relu|.satfinite|.relu.satfinite).(f16|bf16).f32 $=D, $T",
    "cvt.(rn|rz)(|.relu|.satfinite).(f16x2|bf16x2).f32 $=D, $T, $T",
    "cvt.(rna|rna.satfinite|rn|rz|rn.relu).tf32.f32 $=D, $T",
    "cvt.rn.satfinite(|.relu).(e4m3x2|e5m2x2).f32 $=D, $T, $T",
    "cvt.rn.satfinite(|.relu).(e4m3x2|e5m2x2).f16x2 $=D, $T",
    "cvt.rn(|.relu).f16x2.(e4m3x2|e5m2x2) $=D, $T",
    "cvt.pack.sat.(u16|s16).s32 $=u32, $s32, $s32",
    "cvt.pack.sat.(u8|s8|u4|s4|u2|s2).s32.b32 $=u32, $s32, $s32, $b32",
]

SIGNS = "(u32.u32.u32|s32.s32.s32|u32.s32.u32|s32.u32.s32)"
SCALAR = "(vadd|vsub|vabsdiff|vmin|vmax)"
VIDEO = [
    f"{SCALAR}.{SIGNS}(|.sat) {TWO}",
    f"{SCALAR}.s32.u32.s32 $=T, $T.b1, $T.h1",
    f"(vadd|vsub|vabsdiff).{SIGNS}(|.sat).(add|min|max) $=T, $T.h0, $T.b3, $T",
    f"(vadd|vsub).(u32.u32.u32|s32.s32.s32)(|.sat).(add|min|max) {THREE}",
    f"(vmin|vmax|vabsdiff).(u32.u32.u32|s32.s32.s32).(add|min|max) {THREE}",
    f"(vadd|vsub).{WORD}.s32.u32(|.sat) $=T.(b0|b2|h0|h1), $T.h1, $T.b0, $T",
    f"(vshl|vshr).{WORD}.{WORD}.u32(|.sat).(clamp|wrap) $=T, $T, $count",
    "(vshl|vshr).u32.u32.u32.(clamp|wrap).add $=T, $T.b2, $T.b1, $T",
    f"(vmin|vmax|vabsdiff|vadd).{WORD}.s32.s32(|.sat) $=T.(b1|b3|h1), $T, $T.h0, $T",
    f"(vshl|vshr).{WORD}.s32.u32(|.sat).clamp.(min|max) $=T, $T, $count, $T",
    f"(vshl|vshr).{WORD}.u32.u32(|.sat).wrap $=T.(b1|h0), $T.h1, $count, $T",
    f"(vmin|vabsdiff).(u32.s32.u32|s32.u32.s32)(|.sat).(min|max) {THREE}",
    "vmad.(u32.u32.u32|u32.u32.s32)(|.sat.shr15) $=T, $T.h0, $T.h1, $T",
    "vmad.u32.u32.u32(|.sat) $=T, (-$T, $T, $T|$T, $T, -$T)",
    f"vset.s32.u32.lt.(min|max) {THREE}",
    f"vmad.{SIGNS}(|.po)(|.sat)(|.shr7|.shr15) {THREE}",
    f"vmad.{SIGNS}(|.sat) $=T, -$T.h1, $T.b1, $T",
    f"vmad.{SIGNS}(|.sat) $=T, $T.b0, $T.h0, -$T",
    f"vmad.{SIGNS}.sat.shr7 $=T, -$T.h0, -$T.h1, $T",
    f"vset.(u32.u32|s32.u32|s32.s32).({ORDERED}) {TWO}",
    f"vset.{WORD}.s32.lt.(add|min|max) $=T, $T.b1, $T.h0, $T",
    "vset.s32.u32.ge $=T.(b1|h1), $T, $T, $T",
    *(
        pattern
        for n, mask, a, b in (("2", "h1", "h21", "h03"), ("4", "b310", "b7140", "b2266"))
        for op in [f"(vadd|vsub|vavrg|vabsdiff|vmin|vmax){n}"]
        for pattern in (
            f"{op}.(u32.u32.u32|s32.s32.s32|u32.s32.u32)(|.sat|.add) {THREE}",
            f"vsub{n}.{SIGNS}(|.sat|.add) $=T.{mask}, $T.{a}, $T.{b}, $T",
            f"vset{n}.(u32.u32|s32.u32).({ORDERED}) {THREE}",
            f"vset{n}.s32.s32.lt(|.add) $=T.{mask}, $T.{a}, $T.{b}, $T",
        )
    ),
]

MEMORY = [
    "ld.global.(b8|u8|s8|u16|s16|b32|s32) $=u64, [$global:b32+4]",
    "ld.global.(u8|s8|s16) $=u32, [$global:b32+6]",
    "ld.global.(f32|f64|b64) $=T, [$global:T+8]",
    "ld.global.(ca|cg|cs|lu|cv|nc|nc.L1::evict_last|L2::256B).u32 $=T, [$global:T]",
    "ld(|.volatile|.weak|.relaxed.gpu|.acquire.sys|.acquire.cta).(u16|f64) $=T, [$generic:T]",
    "ld.local.u32 $=T, [$local:T+4]",
    "st.local.v2.u16 [$local:T+8], {$T, $T}",
    ".reg .u64 a; cvta.local.u64 a, $local:b32; ld.u32 $=T, [a]; isspacep.local $=pred, a;"
    " cvta.to.local.u64 a, a; st.local.u32 [a+4], $T",
    "ldu.global.u32 $=T, [$uniform]",
    f"ld(|.volatile|.acquire.gpu).global.v2.(s8|b16|f32|u64) {vector('$=T', 2)}, [$global:T+16]",
    f"ld(|.volatile).shared(|::cta).v4.(u8|b32) {vector('$=T', 4)}, [$shared:T+16]",
    "st.global.(b8|u16|s32|f32|b64|f64) [$global:T+8], $T",
    "st.global.(wb|cg|cs|wt|L1::no_allocate).u8 [$global:T+5], $u32",
    "st(|.volatile|.relaxed.sys|.release.gpu).(u16|b64) [$generic:T], $T",
    f"st(|.volatile).shared.v2.(b8|u32|f64) [$shared:T+16], {vector('$T', 2)}",
    f"st(|.release.gpu).global.v4.(u16|f32) [$global:T], {vector('$T', 4)}",
    ".reg .b128 w; ld.global.b128 w, [$global:b64+16]; st.shared.b128 [$shared:b64], w",
    ".reg .b64 p; createpolicy.fractional.L2::evict_first.b64 p, 1.0;"
    " ld.global.L2::cache_hint.u32 $=T, [$global:T], p; prefetch.global.L2 [$uniform]",
    ".reg .u64 a; cvt.u64.u32 a, $shared:b32; cvta.shared.u64 a, a; ld.u32 $=T, [a+4];"
    " isspacep.(shared|global|local) $=pred, a; cvta.to.shared.u64 a, a; st.shared.u32 [a], $T",
    ".reg .u64 a; cvta.to.global.u64 a, $generic:b32; ld.global.u32 $=T, [a];"
    " cvta.global.u64 a, a; isspacep.(shared|global) $=pred, a",
    "cp.async.ca.shared.global [$shared:b32], [$global:b64], (4|8|16); cp.async.wait_all",
    "cp.async.cg.shared.global.L2::128B [$shared:b32+16], [$global:b64], 16, ($bytes|$pred|0);"
    " cp.async.commit_group; cp.async.wait_group 0",
    *(
        f"{name}.{space}.{operation} {result}[${space}:T], $T"
        for name, space, result in (("atom", "global", "$=T, "), ("red", "shared", ""))
        for operation in (
            "add.(u32|s32|u64|f32|f64)",
            "add.noftz.(f16|f16x2|bf16|bf16x2)",
            f"(min|max).{LONG}",
            "(and|or|xor).(b32|b64)",
            "(inc|dec).u32",
        )
    ),
    "atom.(shared|acq_rel.cta.shared).exch.(b32|b64) $=T, [$shared:T], $T",
    f"atom(|.acquire.sys).cas.{BITS} $=T, [$generic:T], $T, $T",
    "red.(release.gpu|relaxed.sys).add.(s32|f32) [$generic:T], $T",
    f"atom.global.add.v2.f32 {vector('$=T', 2)}, [$global:T], {vector('$T', 2)}",
    f"red.global.(add|min|max).noftz.v4.(f16|bf16x2) [$global:T], {vector('$T', 4)}",
    "(membar.cta|membar.gl|membar.sys|fence.sc.gpu|fence.acq_rel.cta|fence.sys|nanosleep.u32 20);"
    f" mov.u32 {ONE}",
]

WARP = [
    "shfl.sync.(up|down|bfly|idx).b32 $=T|$=pred, $T, $count, ($b32|0|31|0x181f|0x1000), -1",
    "vote.sync.(all|any|uni).pred $=T, (|!)$rare, -1",
    "vote.sync.ballot.b32 $=T, (|!)$pred, -1",
    "match.any.sync.(b32|b64) $=u32, $T, -1",
    ".reg .b32 k; selp.b32 k, 1, 2, $rare; match.all.sync.b32 $=T|$=pred, k, -1",
    f"redux.sync.(add|min|max).{WORD} {ONE}, -1",
    f"redux.sync.(and|or|xor).b32 {ONE}, -1",
    "elect.sync $=u32|$=pred, -1",
    "bar.warp.sync -1; activemask.b32 $=T",
]

BARRIER = [
    "(bar|barrier|barrier.cta).red.popc.u32 $=T, 1, (|128, )(|!)$pred",
    "bar.red.(and|or).pred $=T, 0, (|!)$rare",
    ".reg .b64 s; mbarrier.init.shared.b64 [$scratch], 3; mbarrier.arrive.shared.b64 s, [$scratch];"
    " (mbarrier.arrive.noComplete.shared.b64 s, [$scratch], 1"
    "|mbarrier.arrive_drop.shared.b64 _, [$scratch]"
    "|mbarrier.arrive.expect_tx.release.cta.shared.b64 _, [$scratch], 16;"
    " mbarrier.complete_tx.shared.b64 [$scratch], 16"
    "|mbarrier.expect_tx.shared.b64 [$scratch], 8; mbarrier.arrive.shared.b64 _, [$scratch];"
    " mbarrier.complete_tx.shared.b64 [$scratch], 8);"
    " mbarrier.test_wait.shared.b64 $=pred, [$scratch], s;"
    " mbarrier.arrive.shared.b64 _, [$scratch];"
    " mbarrier.test_wait.shared.b64 $=pred, [$scratch], s;"
    " mbarrier.arrive.shared.b64 _, [$scratch];"
    " mbarrier.test_wait.parity.shared.b64 $=pred, [$scratch], 0;"
    " mbarrier.inval.shared.b64 [$scratch]",
    ".reg .b64 s; .reg .pred p; mbarrier.init.shared.b64 [$scratch], 4;"
    " mbarrier.arrive.noComplete.shared.b64 s, [$scratch], 2; mbarrier.pending_count.b64 $=u32, s;"
    " (cp.async.mbarrier.arrive.noinc.shared.b64 [$scratch]"
    "|cp.async.mbarrier.arrive.shared.b64 [$scratch]; mbarrier.arrive.shared.b64 s, [$scratch]);"
    " mbarrier.arrive.shared.b64 s, [$scratch];"
    " again: mbarrier.try_wait.parity.shared.b64 p, [$scratch], 0; @!p bra again;"
    " mbarrier.test_wait.parity.shared.b64 $=pred, [$scratch], 1;"
    " mbarrier.inval.shared.b64 [$scratch]",
    "mov.u32 $=T, %%(clusterid.x|nclusterid.x|cluster_ctaid.x|cluster_nctaid.y|cluster_ctarank"
    "|cluster_nctarank); barrier.cluster.arrive; barrier.cluster.wait",
    f"(bar.sync 0|bar.sync 1, 128|barrier.sync.aligned 2|bar.cta.sync 3); mov.u32 {ONE}",
]


def mma(shape: str, types: str, operand: str, counts: tuple[int, int, int], total: str) -> str:
    """A product of small whole numbers, so that no order of summing can round."""
    a, b, c = counts
    result = vector("$=" + total.removeprefix("whole_"), c)
    factors = f"{vector('$' + operand, a)}, {vector('$' + operand, b)}"
    return f"mma.sync.aligned.{shape}.{types} {result}, {factors}, {vector('$' + total, c)}"


def sparse(shape: str, types: str, operand: str, counts: tuple[int, int, int], rest: str) -> str:
    dense = mma(
        shape, f"row.col.{types}", operand, counts, "s32" if operand == "b32" else "whole_f32"
    )
    return f"{dense.replace('mma', 'mma.sp::ordered_metadata')}, {rest}"


BYTES, NIBBLES = "(|.satfinite).s32.(u8|s8).(u8|s8).s32", "(|.satfinite).s32.(u4.s4|s4.u4).s32"
SINGLE_BITS = "row.col.s32.b1.b1.s32.(and|xor).popc"
MATRIX = [
    *(
        pattern
        for n in (1, 2, 4)
        for form in [f"sync.aligned.m8n8.x{n}(|.trans)"]
        for pattern in (
            f"ldmatrix.{form}.shared.b16 {vector('$=b32', n)}, [$shared:b32+16]",
            f"stmatrix.{form}.shared.b16 [$shared:b32], {vector('$b32', n)}",
        )
    ),
    "movmatrix.sync.aligned.m8n8.trans.b16 $=b32, $b32",
    mma("m16n8k8", "row.col.f32.f16.f16.f32", "whole_f16x2", (2, 1, 4), "whole_f32"),
    mma("m16n8k16", "row.col.f32.f16.f16.f32", "whole_f16x2", (4, 2, 4), "whole_f32"),
    mma("m16n8k8", "row.col.f16.f16.f16.f16", "whole_f16x2", (2, 1, 2), "whole_f16x2"),
    mma("m16n8k16", "row.col.f16.f16.f16.f16", "whole_f16x2", (4, 2, 2), "whole_f16x2"),
    mma("m8n8k4", "(row|col).(row|col).f32.f16.f16.f32", "whole_f16x2", (2, 2, 8), "whole_f32"),
    mma("m8n8k4", "row.col.f16.f16.f16.f16", "whole_f16x2", (2, 2, 4), "whole_f16x2"),
    mma("m16n8k8", "row.col.f32.bf16.bf16.f32", "whole_bf16x2", (2, 1, 4), "whole_f32"),
    mma("m16n8k16", "row.col.f32.bf16.bf16.f32", "whole_bf16x2", (4, 2, 4), "whole_f32"),
    mma("m16n8k4", "row.col.f32.tf32.tf32.f32", "whole_tf32", (2, 1, 4), "whole_f32"),
    mma("m16n8k8", "row.col.f32.tf32.tf32.f32", "whole_tf32", (4, 2, 4), "whole_f32"),
    mma("m16n8k32", "row.col.f32.(e4m3.e5m2|e5m2.e4m3).f32", "whole_f8x4", (4, 2, 4), "whole_f32"),
    mma("m8n8k4", "row.col.f64.f64.f64.f64", "whole_f64", (1, 1, 2), "whole_f64"),
    mma("m16n8k8", "row.col.f64.f64.f64.f64", "whole_f64", (4, 2, 4), "whole_f64"),
    mma("m16n8k16", "row.col.f64.f64.f64.f64", "whole_f64", (8, 4, 4), "whole_f64"),
    mma("m8n8k16", "row.col" + BYTES, "b32", (1, 1, 2), "s32"),
    mma("m16n8k16", "row.col.s32.s8.u8.s32", "b32", (2, 1, 4), "s32"),
    mma("m16n8k32", "row.col(|.satfinite).s32.s8.s8.s32", "b32", (4, 2, 4), "s32"),
    mma("m8n8k32", "row.col" + NIBBLES, "b32", (1, 1, 2), "s32"),
    mma("m16n8k64", "row.col.s32.s4.s4.s32", "b32", (4, 2, 4), "s32"),
    mma("m8n8k128", SINGLE_BITS, "b32", (1, 1, 2), "s32"),
    mma("m16n8k256", SINGLE_BITS, "b32", (4, 2, 4), "s32"),
    sparse("m16n8k16", "f32.f16.f16.f32", "whole_f16x2", (2, 2, 4), "$halves_kept, (0|3)"),
    sparse("m16n8k32", "f32.bf16.bf16.f32", "whole_bf16x2", (4, 4, 4), "$halves_kept, (0|1)"),
    sparse("m16n8k8", "f32.tf32.tf32.f32", "whole_tf32", (2, 2, 4), "$words_kept, 2"),
    sparse("m16n8k16", "f32.tf32.tf32.f32", "whole_tf32", (4, 4, 4), "$words_kept, 1"),
    sparse("m16n8k32", "s32.s8.u8.s32", "b32", (2, 2, 4), "$halves_kept, (0|1)"),
    sparse("m16n8k64", "s32.u8.s8.s32", "b32", (4, 4, 4), "$halves_kept, 0"),
    sparse("m16n8k64", "f32.e4m3.e4m3.f32", "whole_f8x4", (4, 4, 4), "$halves_kept, 0"),
]

SHAPE, LAYOUT = "(16, 16, 16|32, 8, 16|8, 32, 16)", "(row_major|col_major)"
WMMA = [
    f"wmma::place<(matrix_a|matrix_b), {SHAPE}, (half|nv_bfloat16|signed char), {LAYOUT}>",
    f"wmma::place<(matrix_a|matrix_b), (16, 16, 8, precision::tf32|8, 8, 4, double), {LAYOUT}>",
    f"wmma::place<accumulator, {SHAPE}, (half|float|int), {LAYOUT}>",
    f"wmma::place<accumulator, (16, 16, 8, float|8, 8, 4, double|8, 8, 32, int), {LAYOUT}>",
    f"wmma::multiply<{SHAPE}, (half, half|half, float|nv_bfloat16, float|signed char, int)>",
    "wmma::multiply<(16, 16, 16, unsigned char, int|16, 16, 8, precision::tf32, float)>",
    "wmma::multiply<(8, 8, 4, double, double|8, 8, 32, s4, int|8, 8, 32, u4, int)>",
    "wmma::multiply<8, 8, 128, b1, int>",
]

FAMILIES = {
    "integer": INTEGER,
    "logic": LOGIC,
    "move": MOVE,
    "comparison": COMPARISON,
    "float": FLOAT,
    "approximate": list(APPROXIMATE),
    "convert": CONVERT,
    "video": VIDEO,
    "memory": MEMORY,
    "warp": WARP,
    "barrier": BARRIER,
    "matrix": MATRIX,
    "wmma": WMMA,
}
