name: The benchmark's usual learners
tasks: [CamRestaurants-1, CamRestaurants-2, CamRestaurants-3, CamRestaurants-4, CamRestaurants-5, CamRestaurants-6,
  SFRestaurants-1, SFRestaurants-2, SFRestaurants-3, SFRestaurants-4, SFRestaurants-5, SFRestaurants-6,
  Laptops11-1, Laptops11-2, Laptops11-3, Laptops11-4, Laptops11-5, Laptops11-6]
methods: [rules, default, gp-sarsa, dqn, ppo]
seeds: 1
calls: [1000, 4000]
test_calls: 2000
