shared:
  d6s: &d6s "level[1: 1d6, 11: 2d6, 21: 3d6]"
  d8s: &d8s "level[1: 1d8, 11: 2d8, 21: 3d8]"

features:
  - name: Sneak Attack
    without: [Sneak Attack (Hybrid)]
    text: &sneak_text Once a turn, add 2d6 to a hit with combat advantage, 3d6 from level 11 and 5d6 from 21. It needs a light blade, a hand crossbow, a shortbow or a sling.
    mechanics:
      - &sneak
        kind: extra
        only_if: [weapon, combat_advantage]
        prices: [once_per]
        damage:
          - {amount: "level[1: 2d8, 11: 3d8, 21: 5d8]", only_if: [&backstabber {kind: feature, name: Backstabber}]}
          - {amount: "level[1: 2d6, 11: 3d6, 21: 5d6]", only_if: [{kind: not, of: [*backstabber]}]}
          - {amount: str, only_if: [{kind: feature, name: Brutal Scoundrel}]}

  - {name: Sneak Attack, text: *sneak_text, left: &hybrid A hybrid adds it only to that class’s powers., mechanics: [{<<: *sneak, optional: true}]}

  - {name: Backstabber, text: Sneak Attack rolls d8s.}
  - {name: Brutal Scoundrel, text: Sneak Attack adds your Strength modifier.}

  - name: Hunter’s Quarry
    line: chooses your quarry
    without: [Hunter’s Quarry (Hybrid)]
    text: &quarry_text Choose the nearest enemy as your quarry. Once a round, add 1d6 for each tier to a hit on it.
    mechanics:
      - &choose_quarry
        kind: card
        cost: minor
        most_targets: 1
        then:
          - {kind: end_effect, whom: enemies, name: Hunter’s Quarry, mine: true}
          - {kind: effect, name: Hunter’s Quarry, until: encounter_end}
      - &quarry
        kind: extra
        only_if: [{kind: effect, who: target, name: Hunter’s Quarry, mine: true}]
        prices: [{kind: once_per, span: own_turn}]
        damage:
          - {amount: *d8s, only_if: [&lethal {kind: feature, name: Lethal Hunter}]}
          - {amount: *d6s, only_if: [{kind: not, of: [*lethal]}]}

  - {name: Hunter’s Quarry, line: chooses your quarry, text: *quarry_text, left: *hybrid, mechanics: [*choose_quarry, {<<: *quarry, optional: true}]}

  - {name: Lethal Hunter, text: Hunter’s Quarry rolls d8s.}

  - name: Warlock’s Curse
    line: curses an enemy
    without: [Warlock’s Curse (Hybrid)]
    text: &curse_text Once a turn, curse the nearest enemy. Once a turn, add 1d6 for each tier to a hit on one that you have cursed.
    mechanics:
      - &choose_curse {kind: card, cost: minor, most_targets: 1, then: [{kind: effect, name: Warlock’s Curse, until: encounter_end}]}
      - &curse
        kind: extra
        only_if: [{kind: effect, who: target, name: Warlock’s Curse, mine: true}]
        prices: [once_per]
        damage: [{amount: *d6s}]

  - {name: Warlock’s Curse, line: curses an enemy, text: *curse_text, left: *hybrid, mechanics: [*choose_curse, {<<: *curse, optional: true}]}

  - name: Dark One’s Blessing
    also: [Infernal Pact]
    text: When an enemy that you have cursed drops, gain temporary hit points equal to your level.
    mechanics:
      - kind: trigger
        when: drops
        who: enemy
        only_if: [{kind: effect, name: Warlock’s Curse, mine: true}]
        then: [{kind: temp_hp, whom: me, amount: level}]

  - name: Prime Shot
    text: Tick it for +1 to a ranged attack, when no ally is nearer to the target than you are.
    mechanics:
      - kind: extra
        when: played
        only_if: [{kind: tag, among: [ranged]}]
        then: [{kind: effect, whom: me, modifiers: [{to: attack, amount: 1}], once: true, until: this_turn_end}]

  - name: Power Strike
    text: Add 1[W] to a hit with a melee basic attack, 2[W] from level 17 and 3[W] from 27.
    uses: "level[1: 1, 3: 2, 13: 3]"
    returns: short_rest
    mechanics:
      - kind: extra
        only_if: [{kind: weapon, traits: [melee, basic]}]
        prices: [$use]
        damage: [{amount: "level[1: 1, 17: 2, 27: 3] * (weapon_dice / level[1: 1, 21: 2]) * weapon_die[4: 1d4, 6: 1d6, 8: 1d8, 10: 1d10, 12: 1d12]"}]
