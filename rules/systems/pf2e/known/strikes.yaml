shared:
  melee: &melee {kind: strike, using: [melee]}
  one_foe: &one_foe {kind: card, count: 1, most_targets: 1}
  in_turn: &in_turn {kind: card, count: 1, keywords: [each attack counts, flourish], prices: [{kind: once_per, shared: A flourish}]}
  prey: &prey [{kind: effect, who: target, name: Hunted Prey, mine: true}]
  together: &together If both hit one creature, count its resistances and weaknesses only once.

features:
  - name: Flurry of Blows
    text: Make two unarmed Strikes. The multiple attack penalty counts as usual.
    left: *together
    mechanics: [{<<: *in_turn, most_targets: 2, then: [{kind: strike, using: [unarmed], times: 2}]}]

  - name: Stunning Blows
    also: [Stunning Fist]
    text: When Flurry of Blows hits, tick it if both Strikes were at one creature. A failed Fortitude save stuns.
    mechanics:
      - kind: extra
        only_if: [{kind: tag, among: ["power:flurry of blows"]}]
        optional: true
        keywords: [incapacitation]
        then:
          - kind: save
            ability: fortitude
            dc: "10 + level + level[1: 2, 9: 4, 17: 6] + max(str, dex)"
            failure: [{kind: effect, condition: stunned}]
            critical_failure: [{kind: effect, condition: stunned, value: 3}]

  - name: Double Slice
    line: "two Strikes, at the same penalty"
    text: Strike one creature with each of two melee weapons, at the same penalty. The second has −2 unless it is agile.
    left: *together
    mechanics:
      - {<<: *one_foe, count: 2, keywords: [counts as two attacks], then: [*melee, {<<: *melee, hand: true, keywords: [second slice]}]}
      - kind: modifier
        to: [attack]
        amount: -2
        only_if: [{kind: tag, among: [second slice]}, {kind: not, of: [{kind: tag, among: [agile]}]}]

  - name: Vicious Swing
    also: [Power Attack]
    text: Make a melee Strike with one more weapon die, two from level 10 and three from 18. It counts as two attacks.
    mechanics:
      - <<: *one_foe
        count: 2
        keywords: [counts as two attacks, flourish]
        prices: [{kind: once_per, shared: A flourish}]
        then: [{<<: *melee, more_dice: "level[1: 1, 10: 2, 18: 3]"}]

  - name: Intimidating Strike
    line: a Strike that frightens
    text: Make a melee Strike. A hit leaves the target frightened 1, or 2 if it is critical.
    mechanics:
      - <<: *one_foe
        count: 2
        then:
          - <<: *melee
            hit: [{kind: effect, condition: frightened, only_if: [{kind: not, of: [{kind: tag, among: [critical]}]}]}]
            critical: [{kind: effect, condition: frightened, value: 2}]

  - name: Snagging Strike
    text: Strike with a hand free. A hit leaves the target off-guard until your next turn, while it stays in your reach.
    mechanics: [{<<: *one_foe, then: [{<<: *melee, hit: [{kind: effect, condition: off-guard, until: source_turn_start}]}]}]

  - name: Twin Takedown
    line: two Strikes on your prey
    text: Strike your prey with each of two melee weapons. The multiple attack penalty counts as usual.
    left: *together
    mechanics: [{<<: *in_turn, most_targets: 1, only_if: *prey, then: [*melee, {<<: *melee, hand: true}]}]

  - name: Hunted Shot
    text: Make two Strikes on your prey, with a ranged weapon that needs no reloading.
    left: *together
    mechanics: [{<<: *in_turn, most_targets: 1, only_if: *prey, then: [{kind: strike, using: [ranged], times: 2}]}]
