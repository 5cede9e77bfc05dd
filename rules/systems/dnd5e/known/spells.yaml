# Well-known spells whose wording the reader cannot follow.
shared:
  darts: &darts
    kind: card
    then: [{kind: damage, amount: 1d4 + 1, damage_types: [force], shared: 3 + slots_above}]
  held: &held {until: save_ends, rounds: 10}
  guardians_save: &guardians_save
    kind: save
    ability: wis
    half_on_success: true
    damage: [{amount: 3d8 + slots_above * 1d8, damage_types: [radiant]}]
  guardians_strike: &guardians_strike {kind: trigger, first_in: turn, key: zone, then: [*guardians_save]}
  guardians_slow: &guardians_slow {kind: modifier, to: [speed], how: percent, amount: 50}
  guardians_left: &guardians_left An evil caster’s damage is necrotic. Tick who is inside as creatures move.
  acid_later: &acid_later
    kind: effect
    name: Clinging acid
    mechanics:
      - kind: trigger
        when: turn_ends
        then: [{kind: damage, amount: 2d4 + slots_above * 1d4, damage_types: [acid]}, end_effect]
  hot_metal: &hot_metal
    - {kind: damage, amount: 2d8 + slots_above * 1d8, damage_types: [fire]}
    - kind: save
      ability: con
      failure:
        - kind: remind
          text: It drops the object if it can. If not, it has disadvantage on attacks and checks until the caster’s next turn.

spells:
  - name: Magic Missile
    text: Three darts, and one more for each higher slot, hit without a roll. They go to the targets in turn.
    mechanics: [*darts]

  - name: Faerie Fire
    text: Whoever fails a Dexterity save is lit up, and attacks against it have advantage.
    left: A lit creature gains nothing from being invisible.
    mechanics:
      - kind: card
        then:
          - kind: save
            ability: dex
            failure: [{kind: effect, rounds: 10, mechanics: [{kind: modifier, to: [attack], how: advantage, against: true}]}]

  - name: Blindness/Deafness
    text: A failed Constitution save blinds or deafens for a minute, and the save is repeated each turn.
    mechanics:
      - kind: card
        most_targets: 1 + max(0, slot - 2)
        then:
          - kind: choose
            options:
              - {name: Blind, then: [{kind: save, ability: con, failure: [{kind: effect, condition: blinded, <<: *held}]}]}
              - {name: Deafen, then: [{kind: save, ability: con, failure: [{kind: effect, condition: deafened, <<: *held}]}]}

  - name: Spirit Guardians
    edition: "2024"
    text: Those in the aura are at half speed, and save against its damage as they enter it or end a turn in it.
    left: *guardians_left
    mechanics:
      - kind: card
        aim: area
        then:
          - *guardians_save
          - kind: zone
            rounds: 100
            mechanics: [*guardians_slow, {<<: *guardians_strike, when: enters}, {<<: *guardians_strike, when: turn_ends}]

  - name: Spirit Guardians
    text: Those in the aura are at half speed, and save against its damage as they enter it or start a turn in it.
    left: *guardians_left
    mechanics:
      - kind: card
        aim: area
        then:
          - kind: zone
            rounds: 100
            mechanics: [*guardians_slow, {<<: *guardians_strike, when: enters}, {<<: *guardians_strike, when: turn_starts}]

  - name: Acid Arrow
    also: [Melf’s Acid Arrow]
    text: Acid on a hit, and more as the target’s next turn ends. A miss deals half of the first damage.
    mechanics:
      - kind: card
        then:
          - kind: attack
            reach: ranged
            half_on_miss: true
            damage: [{amount: 4d4 + slots_above * 1d4, damage_types: [acid]}]
            hit: [*acid_later]

  - name: Heat Metal
    text: Whoever holds or wears the metal is burned, and again for a bonus action on each later turn.
    mechanics:
      - {kind: card, then: *hot_metal, again: {cost: minor, rounds: 10}}

  - name: Aid
    text: Up to three creatures have 5 more hit points, and as many more for each higher slot, for 8 hours.
    mechanics:
      - kind: card
        aim: allies
        most_targets: 3
        then: [{kind: effect, rounds: 4800, mechanics: [{kind: modifier, to: [max_hp], amount: 5 + 5 * slots_above}]}]

  - name: Lesser Restoration
    text: Ends one of four conditions.
    mechanics:
      - kind: card
        aim: allies
        most_targets: 1
        then:
          - kind: choose
            options:
              - {name: Poisoned, then: [{kind: end_effect, condition: poisoned}]}
              - {name: Paralyzed, then: [{kind: end_effect, condition: paralyzed}]}
              - {name: Blinded, then: [{kind: end_effect, condition: blinded}]}
              - {name: Deafened, then: [{kind: end_effect, condition: deafened}]}

  - name: True Strike
    edition: "2014"
    says: [advantage]
    text: Your first attack on the target in your next turn has advantage.
    mechanics:
      - kind: card
        then:
          - {kind: effect, whom: me, until: source_turn_end, once: true, modifiers: [{to: attack, edge: advantage, against: target}]}

  - name: Hold Monster
    edition: "2014"
    text: A failed Wisdom save paralyzes for a minute, and the save is repeated each turn. The undead are not affected.
    mechanics:
      - kind: card
        most_targets: 1 + max(0, slot - 5)
        then:
          - kind: save
            ability: wis
            only_if: [{kind: not, of: [{kind: sheet, line: creature_type, among: [undead]}]}]
            failure: [{kind: effect, condition: paralyzed, <<: *held}]

  - name: Mage Armor
    text: For 8 hours, AC starts from 13 in place of 10.
    left: Remove it if the creature wears armor, has another base AC, or its sheet already counts this spell.
    mechanics:
      - {kind: card, aim: allies, most_targets: 1, then: [{kind: effect, name: Mage Armor, rounds: 4800, modifiers: [{to: ac, amount: 3}]}]}

  - name: Protection from Energy
    text: Resistance to one of five types of damage, for an hour.
    mechanics:
      - kind: card
        aim: allies
        most_targets: 1
        then:
          - kind: choose
            options:
              - {name: Fire, then: [{kind: effect, rounds: 600, resistances: {fire: 1}}]}
              - {name: Acid, then: [{kind: effect, rounds: 600, resistances: {acid: 1}}]}
              - {name: Cold, then: [{kind: effect, rounds: 600, resistances: {cold: 1}}]}
              - {name: Lightning, then: [{kind: effect, rounds: 600, resistances: {lightning: 1}}]}
              - {name: Thunder, then: [{kind: effect, rounds: 600, resistances: {thunder: 1}}]}
