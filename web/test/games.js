// Games that were composed for the tests.

/** It ends in a complete seki: White's B1 C1 D1 inside Black's chain, with liberties A1 and E1. */
export const SEKI_GAME = `;SZ[9]PB[Black]PW[White]
;B[fd];W[df];B[eh];W[eg];B[dh];W[fg];B[fh];W[gg];B[ch];W[cg];B[bh];W[bg]
;B[ec];W[gh];B[fi];W[gi];B[ge];W[dg];B[hf];W[hg];B[dd];W[ce];B[cd];W[bd]
;B[bc];W[be];B[ee];W[ef];B[ff];W[ac];B[ab];W[ad];B[bb];W[if];B[ie];W[ig]
;B[he];W[ag];B[ah];W[ci];B[gf];W[bi];B[de];W[di];B[];W[]`;

/** The same seki on 19x19, which Black then breaks. */
export const LARGE_GAME =
  "(;SZ[19]AB[ar:fr][fs][pd][dd]AW[aq:gq][gr][gs][bs:ds][pp];B[jj];W[jd];B[as];W[es])";

/** White has three points in a row in the corner, and at move 14 plays at one end. */
export const MISSED_LIFE = `(;SZ[9];B[ag];W[ah];B[bg];W[bh];B[cg];W[ch];B[dg];W[dh];B[eg];W[di];B[eh];W[gc]
;B[ei];W[ai];B[bi];W[cc])`;

/** Black's D10 is in a carpenter's square, which takes long to read. */
export const CARPENTERS_SQUARE = `(;SZ[13]PB[Black]PW[White]
;B[bd];W[be];B[cd];W[ce];B[dd];W[de];B[dc];W[ed];B[db];W[ec];B[jj];W[eb];B[jd];W[ee])`;

export const MARKUP = `</script><img src=x onerror=alert(1)>"'&amp;<!--<script>`;
