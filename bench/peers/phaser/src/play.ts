import { Scene } from "phaser";

export class Play extends Scene {
  private score = 0;

  preload(): void {
    this.load.svg("ball", "ball.svg");
  }

  create(): void {
    const label = this.add.text(16, 16, "Click the ball");
    const ball = this.physics.add.image(400, 100, "ball").setBounce(0.8).setCollideWorldBounds().setInteractive();
    ball.on("pointerdown", () => {
      this.score++;
      label.setText(String(this.score));
      ball.setVelocityY(-500);
    });
  }
}
