# `wild_shape` gives the beast's numbers for as long as the effect before it lasts.
shared:
  end: &end {kind: trigger, when: drops, then: [end_effect]}
  asleep: &asleep {<<: *end, when: {kind: gets_condition, condition: unconscious}}
  leave: &leave {kind: card, name: Leave Wild Shape, cost: minor, aim: self, line: your own shape again, text: Return to your own shape., then: [end_effect]}
  spell: &spell {kind: tag, among: [spell]}
  young: &young {kind: number, value: druid_level, comparison: at_most, amount: 17}
  moon: &moon {kind: feature, name: Circle Forms}
  shape: &shape {kind: effect, name: Wild Shape, rounds: "max(1, druid_level / 2) * 600"}
  pool: &pool
    kind: counter
    key: beast_hp
    label: Beast hit points
    start: shape_hp
    maximum: shape_hp
    soaks: true
    healed: true
    only_if: [{kind: number, value: shape_hp}]
  beaten: &beaten {<<: *end, when: {kind: counter_falls, counter: beast_hp, reaches: 0}}
  silent: &silent {kind: forbid, what: cast spells, only_if: [*spell, *young]}
  text: &text >-
    Take a beast’s shape for half your druid level in hours, with its hit points, AC, physical scores and attacks.
    Damage beyond its hit points carries over to you. Choose your beasts on your sheet’s page.

features:
  - name: Wild Shape
    line: a beast’s shape
    edition: "2024"
    text: >-
      Take a beast’s shape for half your druid level in hours, with its AC, physical scores and attacks, and with
      temporary hit points. A short rest gives back one use. Choose your beasts on your sheet’s page.
    mechanics:
      - kind: counter
        key: wild_shape
        label: Wild Shape
        start: &shapes "druid_level[1: 2, 6: 3, 17: 4]"
        maximum: *shapes
        returns: long_rest
      - {kind: trigger, when: short_rest, then: [{kind: gain, resource: wild_shape}]}
      - kind: card
        cost: minor
        aim: self
        prices: [{kind: spend, resource: wild_shape}]
        then:
          - <<: *shape
            mechanics:
              - *leave
              - *end
              - *asleep
              - {<<: *end, when: {kind: gets_condition, condition: incapacitated}}
              - {<<: *end, when: {kind: gets_condition, condition: paralyzed}}
              - {<<: *end, when: {kind: gets_condition, condition: petrified}}
              - {<<: *end, when: {kind: gets_condition, condition: stunned}}
              - kind: forbid
                what: cast spells
                only_if:
                  - *spell
                  - *young
                  - kind: not
                    of:
                      - kind: all
                        of:
                          - *moon
                          - {kind: tag, among: [cure wounds, moonbeam, starry wisp, conjure animals, fount of moonlight, mass cure wounds]}
          - wild_shape
          - {kind: temp_hp, amount: 3 * druid_level, only_if: [*moon]}
          - {kind: temp_hp, amount: druid_level, only_if: [{kind: not, of: [*moon]}]}

  - name: Wild Shape
    line: a beast’s shape
    needs: [Combat Wild Shape]
    text: *text
    uses: 2
    returns: short_rest
    mechanics:
      - kind: card
        cost: minor
        aim: self
        prices: [$use]
        then:
          - <<: *shape
            mechanics:
              - *pool
              - *beaten
              - *leave
              - *end
              - *asleep
              - *silent
              - {kind: card, name: Mend the Beast, cost: minor, aim: self, prices: [slot], then: [{kind: heal, amount: slot * 1d8}]}
          - wild_shape

  - name: Wild Shape
    line: a beast’s shape
    text: *text
    uses: 2
    returns: short_rest
    mechanics:
      - kind: card
        cost: main
        aim: self
        prices: [$use]
        then: [{<<: *shape, mechanics: [*pool, *beaten, *leave, *end, *asleep, *silent]}, wild_shape]

  - {name: Combat Wild Shape, edition: "2014", text: "Wild Shape is a bonus action, and a slot mends the beast."}
  - {name: Circle Forms, edition: "2024", text: "Wild Shape allows stronger beasts, with a better AC and more temporary hit points."}
  - {name: Circle Forms, text: Wild Shape allows stronger beasts.}
