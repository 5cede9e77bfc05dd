shared:
  rages: &rages
    kind: counter
    key: rage
    label: Rages
    start: &count "barbarian_level[1: 2, 3: 3, 6: 4, 12: 5, 17: 6]"
    maximum: *count
    returns: long_rest
  rage: &rage {kind: card, cost: minor, aim: self, prices: [{kind: spend, resource: rage}]}
  raging: &raging {kind: effect, name: Rage, resistances: {bludgeoning: 1, piercing: 1, slashing: 1}}
  stronger: &stronger {kind: modifier, to: [str, athletics], how: advantage}
  harder: &harder {kind: modifier, to: [damage], amount: "barbarian_level[1: 2, 9: 3, 16: 4]"}
  falls: &falls {kind: trigger, when: drops, then: [end_effect]}
  no_spells: &no_spells {kind: end_effect, condition: concentrating}
  while_raging: &while_raging {kind: effect, who: me, name: Rage}
  own_turn: &own_turn {kind: own_turn, who: me}
  open_to_attack: &open_to_attack {kind: modifier, to: [attack], how: advantage, against: true}
  not_yet: &not_yet {kind: not, of: [{kind: effect, who: me, name: Reckless Attack}]}
  reckless: &reckless {kind: effect, whom: me, name: Reckless Attack, until: source_turn_start}

features:
  - name: Rage
    line: "more damage, and resistance to weapons"
    edition: "2024"
    text: For up to ten minutes, Strength attacks deal more damage, you resist weapon damage, and Strength rolls have advantage.
    left: It ends if you are incapacitated, or after a turn with no attack, forced save or bonus action to keep it up. You cannot cast spells.
    mechanics:
      - *rages
      - {kind: trigger, when: short_rest, then: [{kind: gain, resource: rage}]}
      - <<: *rage
        then:
          - *no_spells
          - {<<: *raging, rounds: 100, mechanics: [*stronger, *falls, {<<: *harder, only_if: [{kind: weapon, traits: [str]}]}]}

  - name: Rage
    line: "more damage, and resistance to weapons"
    text: For a minute, Strength melee attacks deal more damage, you resist weapon damage, and Strength rolls have advantage.
    left: It ends early after a round in which you neither attack nor take damage. You cannot cast spells.
    mechanics:
      - *rages
      - <<: *rage
        then:
          - *no_spells
          - {<<: *raging, rounds: 10, mechanics: [*stronger, *falls, {<<: *harder, only_if: [{kind: weapon, traits: [melee, str]}]}]}

  - name: Frenzy
    edition: "2024"
    text: While you rage and attack recklessly, your first Strength hit of your turn adds a d6 for each point of rage damage.
    mechanics:
      - kind: rider
        only_if: [*while_raging, *own_turn, {kind: effect, who: me, name: Reckless Attack}, {kind: weapon, traits: [str]}]
        prices: [once_per]
        damage: [{amount: "barbarian_level[1: 2d6, 9: 3d6, 16: 4d6]"}]

  - name: Frenzy
    text: While in a frenzy, make a melee attack as a bonus action.
    left: You gain a level of exhaustion when this rage ends.
    mechanics: [{kind: card, cost: minor, only_if: [*while_raging], then: [{kind: strike, using: [melee]}]}]

  - name: Divine Fury
    text: While you rage, your first weapon hit of your turn adds 1d6 and half your barbarian level, as radiant damage.
    mechanics:
      - kind: rider
        only_if: [*while_raging, *own_turn, weapon]
        prices: [once_per]
        damage: [{amount: 1d6 + barbarian_level / 2, damage_types: [radiant]}]

  - name: Danger Sense
    text: You have advantage on Dexterity saves, unless you are incapacitated.
    edition: "2024"
    mechanics:
      - &danger_sense
        kind: modifier
        to: [dex]
        how: advantage
        only_if: [{kind: tag, among: [save]}, {kind: not, of: [{kind: condition, condition: incapacitated}]}]

  - name: Danger Sense
    text: You have advantage on Dexterity saves, unless you are blinded, deafened or incapacitated.
    left: It does not help against what you cannot see.
    mechanics:
      - <<: *danger_sense
        only_if:
          - {kind: tag, among: [save]}
          - kind: not
            of: [{kind: condition, condition: incapacitated}, {kind: condition, condition: blinded}, {kind: condition, condition: deafened}]

  - name: Feral Instinct
    text: You have advantage on initiative.
    mechanics: [{kind: modifier, to: [initiative], how: advantage}]

traits:
  - name: Reckless Attack
    line: "advantage for you, and against you"
    edition: "2024"
    text: Until your next turn your Strength attacks have advantage, and so have attacks on you.
    mechanics:
      - kind: card
        cost: free
        aim: self
        only_if: [*own_turn]
        then: &wide_open
          - <<: *reckless
            mechanics: [*open_to_attack, {kind: modifier, to: [attack], how: advantage, only_if: [{kind: weapon, traits: [str]}]}]
      - {kind: extra, when: played, only_if: [*own_turn, *not_yet, {kind: weapon, traits: [str]}], then: *wide_open}

  - name: Reckless Attack
    line: "advantage for you, and against you"
    also: [Reckless]
    text: This turn your Strength melee attacks have advantage. Until your next turn, so have attacks on you.
    mechanics:
      - kind: card
        cost: free
        aim: self
        only_if: [*own_turn]
        then: &open
          - <<: *reckless
            mechanics:
              - *open_to_attack
              - {kind: modifier, to: [attack], how: advantage, only_if: [*own_turn, {kind: weapon, traits: [melee, str]}]}
      - {kind: extra, when: played, only_if: [*own_turn, *not_yet, {kind: weapon, traits: [melee, str]}], then: *open}
