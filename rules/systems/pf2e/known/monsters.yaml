shared:
  after_a_hit: &after_a_hit It must follow a hit with a Strike that lists it.
  one_foe: &one_foe {kind: card, most_targets: 1}
  grabbed: &grabbed {kind: effect, condition: grabbed, until: source_turn_end}
  prone: &prone {kind: effect, condition: prone}
  athletics: &athletics {kind: check, skill: athletics}
  trip: &trip
    - <<: *athletics
      versus: reflex
      success: [*prone]
      critical_success: [*prone, {kind: damage, amount: 1d6, damage_types: [bludgeoning]}]
      critical_failure: [{<<: *prone, whom: me}]
  shove: &shove
    - <<: *athletics
      versus: fortitude
      success: [{kind: remind, text: "It is pushed 5 ft, or as far as the ability says."}]
      critical_success: [{kind: remind, text: It is pushed twice as far as usual.}]
      critical_failure: [{<<: *prone, whom: me}]
  grab_text: &grab_text It rolls Athletics to Grapple, with no multiple attack penalty. Playing it on one that it holds keeps the hold.
  trip_text: &trip_text It rolls Athletics to Trip, with no multiple attack penalty.
  shove_text: &shove_text It rolls Athletics to Shove, with no multiple attack penalty.
  holding: &holding {kind: condition, condition: grabbed, mine: true}
  grab: &grab
    - {<<: *grabbed, name: Grabbed, only_if: [*holding]}
    - kind: check
      only_if: [{kind: not, of: [*holding]}]
      skill: athletics
      versus: fortitude
      success: [{<<: *grabbed, name: Grabbed}]
      critical_success: [{<<: *grabbed, name: Restrained, condition: restrained, also: [grabbed]}]
  dread: &dread
    - kind: save
      only_if: [{kind: side, side: enemy}, {kind: not, of: [{kind: effect, name: Used to its presence, mine: true}]}]
      ability: will
      dc: $dc
      critical_success: [&used {kind: effect, name: Used to its presence, rounds: 10, independent: true}]
      success: [{kind: effect, condition: frightened}, *used]
      failure: [{kind: effect, condition: frightened, value: 2}, *used]
      critical_failure: [{kind: effect, condition: frightened, value: 4}, *used]
  reek: &reek
    - kind: save
      only_if: [{kind: not, of: [{kind: side, side: me}, {kind: effect, name: Used to its stench, mine: true}]}]
      ability: fortitude
      dc: $dc
      critical_success: &hardened [{kind: effect, name: Used to its stench, rounds: 10, independent: true}]
      success: *hardened
      failure: [{kind: effect, name: Stench, condition: sickened}]
      critical_failure: [{kind: effect, name: Stench, condition: sickened, also: [slowed]}]

traits:
  - name: Grab
    line: grabs whom it has just hit
    also: [Improved Grab]
    edition: legacy
    text: It grabs the creature until the end of its next turn.
    left: *after_a_hit
    mechanics: [{<<: *one_foe, then: [{<<: *grabbed, name: Grabbed}]}]

  - {name: Grab, line: grabs whom it has just hit, text: *grab_text, left: *after_a_hit, mechanics: [{<<: *one_foe, then: *grab}]}
  - {name: Improved Grab, line: grabs whom it has just hit, text: *grab_text, left: *after_a_hit, mechanics: [{<<: *one_foe, cost: free, then: *grab}]}

  - name: Knockdown
    line: trips whom it has just hit
    also: [Improved Knockdown]
    edition: legacy
    text: It knocks the creature prone.
    left: *after_a_hit
    mechanics: [{<<: *one_foe, then: [*prone]}]

  - {name: Knockdown, line: trips whom it has just hit, text: *trip_text, left: *after_a_hit, mechanics: [{<<: *one_foe, then: *trip}]}
  - {name: Improved Knockdown, line: trips whom it has just hit, text: *trip_text, left: *after_a_hit, mechanics: [{<<: *one_foe, cost: free, then: *trip}]}

  - name: Push
    line: shoves whom it has just hit
    like: "^(improved )?push( [0-9]+ feet)?$"
    edition: remaster
    text: *shove_text
    left: *after_a_hit
    mechanics: [{<<: *one_foe, then: *shove}]

  - name: Frightful Presence
    text: An enemy that enters the aura makes a Will save against being frightened, once a minute.
    mechanics:
      - {kind: card, cost: none, keywords: [emotion, fear, mental], then: *dread}
      - {kind: aura, keywords: [emotion, fear, mental], mechanics: [{kind: trigger, when: enters, then: *dread}]}

  - name: Stench
    text: A creature that enters the aura, or starts its turn there, makes a Fortitude save against being sickened.
    left: In the aura, saves against disease and to recover from sickened have −2.
    mechanics:
      - {kind: card, cost: none, then: *reek}
      - {kind: aura, mechanics: [{kind: trigger, when: enters, then: *reek}, {kind: trigger, when: turn_starts, then: *reek}]}

  - name: +1 Status to All Saves vs. Magic
    text: &warded It has that bonus to saves against spells and other magic.
    mechanics:
      - &ward {kind: modifier, to: [saves], amount: 1, type: status, only_if: [{kind: tag, among: [spell, magical, arcane, divine, occult, primal]}]}

  - {name: +2 Status to All Saves vs. Magic, text: *warded, mechanics: [{<<: *ward, amount: 2}]}

  - name: Ferocity
    text: With its reaction, it stays at 1 hit point in place of dropping, and is wounded. At wounded 3 it cannot.
    mechanics:
      - kind: last_stand
        only_if: [{kind: not, of: [{kind: condition, condition: wounded, at_least: 3}]}]
        prices: [{kind: action, action: reaction}]
        then: &wounded [{kind: change_condition, condition: wounded}]

  - name: Orc Ferocity
    text: Once a day, with your reaction, you stay at 1 hit point in place of dropping, and are wounded.
    uses: 1
    mechanics: [{kind: last_stand, prices: [$use, {kind: action, action: reaction}], then: *wounded}]
