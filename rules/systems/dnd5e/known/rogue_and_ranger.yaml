shared:
  opening: &opening
    kind: any
    of:
      - edge
      - kind: all
        of:
          - {kind: any, of: [ally_in_reach, {kind: tag, among: [ally-near, flanking]}]}
          - {kind: not, of: [{kind: edge, edge: disadvantage}]}
  dash: &dash {name: Dash, then: [{kind: act, action: dash}]}
  disengage: &disengage {name: Disengage, then: [{kind: act, action: disengage}]}
  hide: &hide {name: Hide, then: [{kind: act, action: hide}]}
  marked: &marked {kind: effect, who: target, name: Hunter’s Mark, mine: true}
  unmark: &unmark {kind: end_effect, whom: enemies, name: Hunter’s Mark, mine: true}
  mark: &mark {kind: effect, name: Hunter’s Mark, rounds: &hours "slot[0: 600, 3: 4800, 5: 14400]"}
  held_mark: &held_mark {kind: effect, name: Hunter’s Mark, until: sustained}
  cast_mark: &cast_mark
    kind: card
    cost: minor
    most_targets: 1
    then: [*mark]
    again: {cost: minor, rounds: *hours, then: [*unmark, *mark]}
  name_mark: &name_mark
    kind: card
    cost: minor
    most_targets: 1
    prices: [slot]
    then: [*unmark, *held_mark]
  mark_2024: &mark_2024 {kind: rider, only_if: [*marked], damage: [{amount: 1d6, damage_types: [force]}]}
  mark_2014: &mark_2014 {kind: rider, only_if: [*marked, weapon], damage: [{amount: 1d6}]}
  mark_text: &mark_text Your hits on the marked creature deal 1d6 more damage, while you concentrate.
  mark_left: &mark_left The mark can move to another creature only once this one drops.

spells:
  - {name: Hunter’s Mark, line: +1d6 on your hits, edition: "2024", text: *mark_text, left: *mark_left, mechanics: [*cast_mark, *mark_2024]}
  - {name: Hunter’s Mark, line: +1d6 on your hits, text: *mark_text, left: *mark_left, mechanics: [*cast_mark, *mark_2014]}

features:
  - {name: Hunter’s Mark, line: +1d6 on your hits, edition: "2024", text: *mark_text, mechanics: [*name_mark, *mark_2024]}
  - {name: Hunter’s Mark, line: +1d6 on your hits, text: *mark_text, mechanics: [*name_mark, *mark_2014]}

  - name: Favored Enemy
    line: "Hunter’s Mark, with no slot"
    edition: "2024"
    text: Cast Hunter’s Mark with no spell slot.
    includes: [Hunter’s Mark]
    uses: 2 + (ranger_level - 1) / 4
    mechanics: [{<<: *name_mark, prices: [$use]}]

  - name: Colossus Slayer
    also: ["Hunter’s Prey: Colossus Slayer"]
    text: Once a turn, a weapon hit on a wounded creature deals 1d8 more damage.
    mechanics:
      - &colossus
        kind: rider
        only_if: [weapon, {kind: number, value: target.max_hp - target.hp}]
        prices: [once_per]
        damage: [{amount: 1d8}]

  - name: Hunter’s Prey
    edition: "2024"
    without: [Colossus Slayer, "Hunter’s Prey: Colossus Slayer", Horde Breaker, "Hunter’s Prey: Horde Breaker"]
    text: If Colossus Slayer is your choice today, tick it once a turn for 1d8 more on a wounded creature.
    mechanics: [{<<: *colossus, kind: extra, name: Colossus Slayer, optional: true}]

  - name: Sneak Attack
    text: Once a turn, add its dice to a finesse or ranged hit, if you have advantage or an ally is beside the target.
    mechanics:
      - &sneak
        kind: extra
        only_if: [{kind: any, of: [{kind: weapon, traits: [finesse]}, {kind: weapon, traits: [ranged]}]}, *opening]
        prices: [{kind: once_per, shared: Sneak Attack}]
        damage: [{amount: (rogue_level + 1) / 2 * 1d6}]

  - name: Cunning Strike
    text: In place of Sneak Attack, tick one that gives up a die to poison, to trip or to withdraw.
    mechanics:
      - &cunning
        <<: *sneak
        name: Sneak Attack and Poison
        optional: true
        damage: [{amount: (rogue_level - 1) / 2 * 1d6}]
        then: [{kind: save, ability: con, dc: 8 + proficiency + dex, failure: [{kind: effect, condition: poisoned, until: save_ends, rounds: 10}]}]
      - <<: *cunning
        name: Sneak Attack and Trip
        then:
          - kind: save
            ability: dex
            dc: 8 + proficiency + dex
            only_if: [{kind: not, of: [{kind: sheet, line: size, among: [huge, gargantuan]}]}]
            failure: [{kind: effect, condition: prone}]
      - <<: *cunning
        name: Sneak Attack and Withdraw
        then: [{kind: remind, whom: me, text: Move up to half your speed. It provokes nothing.}]

  - name: Steady Aim
    line: advantage on your next attack
    text: Your next attack this turn has advantage, and your speed is 0.
    left: You must not have moved this turn.
    mechanics:
      - kind: card
        cost: minor
        aim: self
        then:
          - {kind: effect, name: Steady Aim, modifiers: [{to: attack, edge: advantage}], once: true, until: this_turn_end}
          - {kind: effect, name: Standing still, until: this_turn_end, mechanics: [{kind: modifier, to: [speed], how: set}]}

traits:
  - name: Sneak Attack
    text: Once a turn, it adds its dice to a weapon hit, if it has advantage or an ally is beside the target.
    mechanics: [{kind: extra, only_if: [weapon, *opening], prices: [once_per], damage: [{amount: $dice}]}]

  - name: Cunning Action
    text: Dash, Disengage or Hide as a bonus action.
    mechanics: [{kind: card, cost: minor, aim: self, then: [{kind: choose, options: [*dash, *disengage, *hide]}]}]

  - name: Nimble Escape
    text: Disengage or Hide as a bonus action.
    mechanics: [{kind: card, cost: minor, aim: self, then: [{kind: choose, options: [*disengage, *hide]}]}]

  - name: Evasion
    text: Where a Dexterity save would halve the damage, you take none on a success and half on a failure.
    mechanics:
      - kind: modifier
        to: [damage_taken]
        how: set
        only_if:
          - &dex_save {kind: tag, among: [dex save]}
          - &for_half {kind: tag, among: [half on success]}
          - &able {kind: not, of: [{kind: condition, condition: incapacitated}]}
          - {kind: tag, among: [success, critical_success]}
      - kind: modifier
        to: [damage_taken]
        how: percent
        amount: 50
        only_if: [*dex_save, *for_half, *able, {kind: tag, among: [failure, critical_failure]}]
