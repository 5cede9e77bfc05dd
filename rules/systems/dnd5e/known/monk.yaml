shared:
  ki: &ki {kind: counter, key: ki, label: Ki, start: monk_level, maximum: monk_level, returns: short_rest}
  focus: &focus {<<: *ki, label: Focus points}
  point: &point [{kind: spend, resource: ki}]
  bonus: &bonus {kind: card, cost: minor, aim: self}
  dash: &dash {kind: act, action: dash}
  disengage: &disengage {kind: act, action: disengage}
  dodge: &dodge {kind: act, action: dodge}
  stun: &stun {kind: save, ability: con, dc: 8 + proficiency + wis}
  uses: &uses [Flurry of Blows, Patient Defense, Step of the Wind]
  names: &names [Ki Points, Monk’s Focus, Focus Points]

features:
  - name: Ki
    edition: "2024"
    also: *names
    text: A focus point for each monk level, which any rest gives back.
    includes: *uses
    mechanics: [*focus]

  - name: Ki
    also: *names
    text: A ki point for each monk level, which any rest gives back.
    includes: *uses
    mechanics: [*ki]

  - name: Martial Arts
    text: Make an unarmed strike as a bonus action. Its die belongs in the attack on your sheet.
    mechanics: [{kind: card, cost: minor, then: [{kind: strike, using: [unarmed]}]}]

  - name: Flurry of Blows
    edition: "2024"
    text: Spend a focus point on two unarmed strikes, or three from monk level 10.
    mechanics:
      - *focus
      - {kind: card, cost: minor, prices: *point, then: [{kind: strike, using: [unarmed], times: "monk_level[1: 2, 10: 3]"}]}

  - name: Flurry of Blows
    text: Right after the Attack action, spend a ki point on two unarmed strikes.
    mechanics: [*ki, {kind: card, cost: minor, prices: *point, then: [{kind: strike, using: [unarmed], times: 2}]}]

  - name: Patient Defense
    edition: "2024"
    text: Disengage as a bonus action, and for a focus point Dodge too.
    mechanics:
      - *focus
      - <<: *bonus
        then:
          - kind: choose
            options: [{name: Disengage and Dodge, prices: *point, then: [*disengage, *dodge]}, {name: Disengage, then: [*disengage]}]

  - name: Patient Defense
    text: Spend a ki point to Dodge as a bonus action.
    mechanics: [*ki, {<<: *bonus, prices: *point, then: [*dodge]}]

  - name: Step of the Wind
    edition: "2024"
    text: Dash as a bonus action, and for a focus point Disengage and jump twice as far too.
    mechanics:
      - *focus
      - <<: *bonus
        then:
          - kind: choose
            options: [{name: Dash and Disengage, prices: *point, then: [*dash, *disengage]}, {name: Dash, then: [*dash]}]

  - name: Step of the Wind
    text: Spend a ki point to Dash or Disengage as a bonus action, and to jump twice as far.
    mechanics:
      - *ki
      - <<: *bonus
        prices: *point
        then: [{kind: choose, options: [{name: Dash, then: [*dash]}, {name: Disengage, then: [*disengage]}]}]

  - name: Stunning Strike
    edition: "2024"
    text: Once a turn, spend a focus point on a hit. A failed Constitution save stuns until your next turn. A success slows.
    mechanics:
      - *focus
      - kind: extra
        only_if: [weapon]
        prices: [{kind: spend, resource: ki}, once_per]
        then:
          - <<: *stun
            failure: [{kind: effect, condition: stunned, until: source_turn_start}]
            success:
              - kind: effect
                name: Reeling
                until: source_turn_start
                mechanics: [{kind: modifier, to: [speed], how: percent, amount: 50}]
              - kind: effect
                name: Off balance
                until: source_turn_start
                mechanics:
                  - {kind: modifier, to: [attack], how: advantage, against: true}
                  - {kind: trigger, when: is_attacked, then: [end_effect]}

  - name: Stunning Strike
    text: Spend a ki point on a melee hit. A failed Constitution save stuns the target through your next turn.
    mechanics:
      - *ki
      - kind: extra
        only_if: [{kind: weapon, traits: [melee]}]
        prices: *point
        then: [{<<: *stun, failure: [{kind: effect, condition: stunned, until: source_turn_end}]}]

  - name: Quickened Healing
    text: Spend two ki points to regain a Martial Arts die of hit points, plus your proficiency bonus.
    mechanics:
      - kind: card
        cost: main
        aim: self
        prices: [{kind: spend, resource: ki, amount: 2}]
        then: [{kind: heal, amount: "monk_level[1: 1d4, 5: 1d6, 11: 1d8, 17: 1d10] + proficiency"}]

  - name: Stillness of Mind
    line: ends charmed or frightened
    text: Stop being charmed or frightened.
    mechanics:
      - kind: card
        cost: main
        aim: self
        then:
          - kind: choose
            options:
              - {name: Frightened, then: [{kind: end_effect, condition: frightened}]}
              - {name: Charmed, then: [{kind: end_effect, condition: charmed}]}
